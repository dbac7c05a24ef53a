(comment) @comment
((comment) @open (#match? @open "^//go:(build|embed) "))

(function_declaration body: (_) @body)
(method_declaration body: (_) @body)
(func_literal body: (_) @body)

[(type_spec) (field_declaration) (method_elem)] @signature
[(const_declaration) (var_declaration) (type_declaration)] @extent

[(literal_value) (raw_string_literal) (interpreted_string_literal) (argument_list) (binary_expression)] @bulk

[(parameter_list) (type_parameter_list) (import_declaration) (argument_list) (literal_value)] @join
