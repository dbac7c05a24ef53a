; The shapes that the TypeScript grammar has in another form.

(formal_parameters (identifier) @parameter)
(class_heritage (_) @extends)
(field_definition property: (_) @name value: [(arrow_function) (function_expression)]) @definition.method
(field_definition property: (_) @name) @definition.field
(field_definition property: (_) @name value: (_) @value)
