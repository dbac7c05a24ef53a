[(identifier) (type_identifier)] @reference
(selector_expression operand: (_) @receiver field: (_) @member)
(qualified_type package: (_) @receiver name: (_) @member)
(call_expression function: (_) @call)
(call_expression function: (index_expression operand: (_) @call))
(type_conversion_expression type: (generic_type type: (_) @call))
(field_declaration !name type: (_) @extends)
(interface_type (type_elem . (_) @extends .))
(keyed_element key: (literal_element (identifier) @ignore))
(comment) @preamble

[(block) (func_literal) (function_type) (if_statement) (for_statement) (expression_switch_statement)
 (type_switch_statement) (expression_case) (type_case) (default_case) (communication_case)] @scope

(function_declaration name: (_) @name) @definition.function
(method_declaration receiver: (parameter_list (parameter_declaration type: (_) @owner @ignore)) name: (_) @name) @definition.method
(method_elem name: (_) @name) @definition.method
(type_spec name: (_) @name type: (interface_type)) @definition.interface
(type_spec name: (_) @name) @definition.type
(type_alias name: (_) @name type: (_) @type) @definition.type
(type_spec type: (struct_type (field_declaration_list (field_declaration name: (_) @name type: (_) @type) @definition.field)))
(const_spec name: (identifier) @name) @definition.variable @after
(var_spec name: (identifier) @name) @definition.variable @after
(var_spec name: (identifier) @name type: (_) @type)
(var_spec . name: (identifier) @name value: (expression_list . (_) @value))

(function_declaration name: (_) @name result: [(parameter_list . (_ type: (_) @type)) (pointer_type) @type (type_identifier) @type (qualified_type) @type])
(method_declaration name: (_) @name result: [(parameter_list . (_ type: (_) @type)) (pointer_type) @type (type_identifier) @type (qualified_type) @type])

(parameter_declaration name: (identifier) @parameter type: (_) @type) @after
(variadic_parameter_declaration name: (_) @parameter) @after
(type_parameter_declaration name: (identifier) @parameter)
(short_var_declaration left: (expression_list (identifier) @parameter)) @after
(short_var_declaration left: (expression_list . (identifier) @name) right: (expression_list . (_) @value))
(range_clause left: (expression_list (identifier) @parameter)) @after
(receive_statement left: (expression_list (identifier) @parameter)) @after
(type_switch_statement alias: (expression_list (identifier) @parameter) value: (_) @after)

(import_spec !name path: (_) @import.module)
(import_spec name: (package_identifier) @import.alias path: (_) @import.module)
(import_spec name: (dot) @import.all path: (_) @import.module)
