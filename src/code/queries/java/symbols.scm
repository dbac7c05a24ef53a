[(identifier) (type_identifier)] @reference
(method_invocation object: (_) @receiver name: (_) @member)
(field_access object: (_) @receiver field: (identifier) @member)
(method_reference . (_) @receiver (identifier) @member .)
(scoped_type_identifier . (_) @receiver (type_identifier) @member .)
(method_invocation name: (_) @call)
(object_creation_expression type: [(type_identifier) @call (scoped_type_identifier) @call (generic_type . (_) @call)])
(superclass (_) @extends)
(super_interfaces (type_list (_) @extends))
(extends_interfaces (type_list (_) @extends))
(element_value_pair key: (_) @ignore)
[(line_comment) (block_comment)] @preamble

[(block) (lambda_expression) (for_statement) (enhanced_for_statement) (catch_clause) (try_with_resources_statement)] @scope

(class_declaration name: (_) @name) @definition.class
(record_declaration name: (_) @name) @definition.class
(enum_declaration name: (_) @name) @definition.enum
(interface_declaration name: (_) @name) @definition.interface
(annotation_type_declaration name: (_) @name) @definition.interface
(method_declaration type: (_) @type name: (_) @name) @definition.method
(annotation_type_element_declaration name: (_) @name) @definition.method
(constructor_declaration name: (_) @name) @definition.constructor
(compact_constructor_declaration name: (_) @name) @definition.constructor
(field_declaration type: (_) @type declarator: (variable_declarator name: (_) @name)) @definition.field
(constant_declaration type: (_) @type declarator: (variable_declarator name: (_) @name)) @definition.field
(record_declaration parameters: (formal_parameters (formal_parameter name: (_) @name) @definition.method))
(enum_constant name: (_) @name) @definition.field

(formal_parameter type: (_) @type name: (_) @parameter)
(spread_parameter (variable_declarator name: (_) @parameter))
(catch_formal_parameter name: (_) @parameter)
(lambda_expression parameters: (identifier) @parameter)
(inferred_parameters (identifier) @parameter)
(type_parameter (type_identifier) @parameter)
(instanceof_expression right: (_) @type name: (_) @parameter) @after
(resource type: (_) @type name: (_) @parameter) @after
(enhanced_for_statement type: (_) @type name: (_) @parameter value: (_) @after)
((local_variable_declaration type: (_) @type declarator: (variable_declarator name: (_) @parameter) @after) (#not-eq? @type "var"))
((local_variable_declaration type: (_) @_type declarator: (variable_declarator name: (_) @parameter value: (_) @value) @after) (#eq? @_type "var"))

[(import_declaration) (package_declaration)] @ignore
(package_declaration [(identifier) (scoped_identifier)] @import.module) @import.all
(import_declaration (scoped_identifier) @import.name .)
(import_declaration [(identifier) (scoped_identifier)] @import.module (asterisk) @import.all)
