(identifier) @reference
(attribute object: (_) @receiver attribute: (_) @member)
(call function: (_) @call)
(decorator [(identifier) (attribute)] @call)
(class_definition superclasses: (argument_list [(identifier) (attribute) (subscript) (call)] @extends))
(keyword_argument name: (_) @ignore)

[(lambda) (list_comprehension) (set_comprehension) (dictionary_comprehension) (generator_expression)] @scope

(decorated_definition definition: (function_definition name: (_) @name)) @definition.function
(decorated_definition definition: (class_definition name: (_) @name)) @definition.class
(function_definition name: (_) @name return_type: (_)? @type) @definition.function
(class_definition name: (_) @name) @definition.class
(type_alias_statement left: (type (identifier) @name)) @definition.type
(assignment left: (identifier) @name type: (_)? @type right: (_)? @value) @definition.variable
((assignment left: (attribute object: (identifier) @owner attribute: (_) @name) type: (_)? @type right: (_) @value) @definition.field
  (#eq? @owner "self"))

(parameters (identifier) @parameter)
(lambda_parameters (identifier) @parameter)
(default_parameter name: (identifier) @parameter)
(typed_parameter (identifier) @parameter type: (_) @type)
(typed_default_parameter name: (_) @parameter type: (_) @type)
(list_splat_pattern (identifier) @parameter)
(dictionary_splat_pattern (identifier) @parameter)
(for_statement left: (identifier) @variable)
(for_in_clause left: (identifier) @variable)
(pattern_list (identifier) @variable)
(tuple_pattern (identifier) @variable)
(as_pattern_target (identifier) @variable)
(named_expression name: (_) @variable)
(global_statement (identifier) @outer)
(nonlocal_statement (identifier) @outer)

[(import_statement) (import_from_statement)] @ignore
(import_statement name: (dotted_name . (identifier) @import.name))
(import_statement name: (aliased_import name: (_) @import.name alias: (_) @import.alias))
(import_from_statement module_name: (_) @import.module name: (dotted_name) @import.name)
(import_from_statement module_name: (_) @import.module name: (aliased_import name: (_) @import.name alias: (_) @import.alias))
(import_from_statement module_name: (_) @import.module (wildcard_import) @import.all)
