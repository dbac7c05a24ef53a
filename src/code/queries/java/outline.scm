[(line_comment) (block_comment)] @comment

(method_declaration body: (_) @body)
(constructor_declaration body: (_) @body)
(compact_constructor_declaration body: (_) @body)
(lambda_expression body: (_) @body)
(static_initializer (block) @body)
(class_body (block) @body)

[(class_declaration) (interface_declaration) (enum_declaration) (record_declaration) (annotation_type_declaration)
 (method_declaration) (field_declaration) (enum_constant)] @signature

[(array_initializer) (element_value_array_initializer) (argument_list) (string_literal) (binary_expression)] @bulk

[(formal_parameters) (type_parameters) (annotation_argument_list) (argument_list) (throws) (super_interfaces)] @join
