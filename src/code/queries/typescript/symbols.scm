; Added to the JavaScript queries.

(type_identifier) @reference
(nested_type_identifier module: (_) @receiver name: (_) @member)
(call_expression function: (non_null_expression (_) @call))
(extends_clause value: (_) @extends)
(implements_clause (_) @extends)
(extends_type_clause type: (_) @extends)

[(function_type) (constructor_type) (call_signature) (construct_signature) (index_signature)] @scope

(abstract_class_declaration name: (_) @name) @definition.class
(interface_declaration name: (_) @name) @definition.interface
(enum_declaration name: (_) @name) @definition.enum
(type_alias_declaration name: (_) @name value: (_) @type) @definition.type
(internal_module name: (identifier) @name) @definition.module
(function_signature name: (_) @name) @definition.function
(method_signature name: (property_identifier) @name) @definition.method
(abstract_method_signature name: (property_identifier) @name) @definition.method
(public_field_definition name: (_) @name value: [(arrow_function) (function_expression)]) @definition.method
(public_field_definition name: (_) @name) @definition.field
(interface_body (property_signature name: (property_identifier) @name) @definition.field)
(type_alias_declaration value: (object_type (property_signature name: (property_identifier) @name) @definition.field))
(enum_body [name: (property_identifier) @name @definition.field (enum_assignment name: (_) @name) @definition.field])
((required_parameter [(accessibility_modifier) "readonly"] pattern: (identifier) @name) @definition.field (#set! owner "this"))

(required_parameter pattern: (identifier) @parameter type: (_)? @type)
(optional_parameter pattern: (identifier) @parameter type: (_)? @type)
(type_parameter name: (_) @parameter)
(index_signature name: (_) @parameter)

(variable_declarator name: (identifier) @name type: (_) @type)
(variable_declarator name: (identifier) @name value: (arrow_function return_type: (_) @type))
(public_field_definition name: (_) @name [type: (_) @type value: (_) @value])
(property_signature name: (_) @name type: (_) @type)
(function_declaration name: (_) @name return_type: (_) @type)
(method_definition name: (_) @name return_type: (_) @type)
(method_signature name: (_) @name return_type: (_) @type)

((import_require_clause (identifier) @import.alias source: (_) @import.module) (#set! name "default"))
((export_statement "=" (identifier) @import.name) (#set! alias "default"))
(export_statement (ambient_declaration [(_ name: (_) @exported) (_ (variable_declarator name: (_) @exported))]))
