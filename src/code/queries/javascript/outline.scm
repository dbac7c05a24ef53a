; Shared by JavaScript, TypeScript and TSX.

[(comment) (hash_bang_line)] @comment

(function_declaration body: (_) @body) @signature
(generator_function_declaration body: (_) @body) @signature
(method_definition body: (_) @body) @signature
(function_expression body: (_) @body)
(generator_function body: (_) @body)
(arrow_function body: (_) @body)
(class_static_block body: (_) @body)

[(class_declaration) (class) (export_statement) (lexical_declaration) (variable_declaration) (import_statement)] @extent
(program (expression_statement) @extent)
[(class_declaration) (class)] @signature
(pair value: [(arrow_function) (function_expression)]) @signature
(variable_declarator value: [(arrow_function) (function_expression)]) @signature
(assignment_expression right: [(arrow_function) (function_expression)]) @signature
(call_expression arguments: (arguments [(arrow_function) (function_expression)] @signature)) @extent

[(object) (array) (template_string) (string) (arguments) (statement_block) (switch_body)] @bulk
(assignment_expression left: (_) @_exports right: (object) @open (#eq? @_exports "module.exports"))

[(formal_parameters) (import_statement) (export_clause) (arguments) (object) (array) (object_pattern)] @join

; A suite, a module wrapper or a function that runs at once holds declarations, not an implementation.
((call_expression function: (_) @_suite arguments: (arguments [(arrow_function body: (statement_block) @open) (function_expression body: (_) @open)])) @signature
  (#match? @_suite "^(describe|context|suite|define|test\\.describe)\\b"))

(program (expression_statement [
  (call_expression function: (parenthesized_expression (_ body: (statement_block) @open)))
  (call_expression function: (parenthesized_expression) arguments: (arguments (function_expression body: (_) @open)))
  (call_expression function: (member_expression object: (parenthesized_expression (_ body: (statement_block) @open))))
  (parenthesized_expression (call_expression function: (function_expression body: (_) @open)))]))
