[(line_comment) (block_comment)] @comment

(function_item body: (_) @body) @signature
(closure_expression body: (_) @body)
(macro_rule right: (_) @body)

[(struct_item) (enum_item) (union_item) (trait_item) (impl_item) (mod_item) (foreign_mod_item) (macro_definition)
 (function_signature_item) (enum_variant)] @signature

[(array_expression) (field_initializer_list) (arguments) (block) (string_literal) (raw_string_literal) (token_tree)] @bulk

; The grammar does not parse a macro's arguments, so items declared in them are kept whole.
((token_tree ["fn" "struct" "enum" "trait" "impl" "mod" "type" "static" "const"] @signature))
(token_tree "fn" (token_tree "{") @body)
(macro_invocation) @extent

[(parameters) (type_parameters) (type_arguments) (use_declaration) (where_clause) (attribute_item) (arguments)
 (token_tree_pattern)] @join
