(comment) @comment
(expression_statement . [(string) (concatenated_string)] .) @comment

(function_definition body: (_) @body) @signature
(class_definition body: (_) @open) @signature
(class_definition superclasses: (argument_list (call arguments: (_) @open)))
[(import_statement) (import_from_statement)] @signature

[(block) (dictionary) (list) (set) (tuple) (string) (concatenated_string) (parenthesized_expression)
 (list_comprehension) (dictionary_comprehension) (set_comprehension)] @bulk
(call arguments: (_) @bulk)

[(parameters) (argument_list) (import_from_statement) (type) (assignment) (dictionary) (list) (tuple)] @join
