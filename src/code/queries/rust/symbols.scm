[(identifier) (type_identifier)] @reference
(field_expression value: (_) @receiver field: (field_identifier) @member)
(scoped_identifier path: (_) @receiver name: (identifier) @member)
(scoped_type_identifier path: (_) @receiver name: (_) @member)
(call_expression function: (_) @call)
(call_expression function: (generic_function function: (_) @call))
(macro_invocation macro: (_) @call)
(impl_item trait: (_) @extends)
(trait_item bounds: (trait_bounds (_) @extends))
[(line_comment) (block_comment) (attribute_item)] @preamble
[(attribute_item) (inner_attribute_item) (lifetime) (label)] @ignore

; A macro's arguments are bare tokens.
(token_tree (identifier) @call . (token_tree . "("))
(token_tree (_) @receiver . ["." "::"] . (identifier) @member)

[(block) (closure_expression) (match_arm) (for_expression) (if_expression) (while_expression)] @scope

((attribute_item) @_test . (function_item name: (_) @name) @definition.test
  (#match? @_test "^#.(\\w+::)?(test|rstest|bench)\\b"))
((attribute_item) @_test . (attribute_item) . (function_item name: (_) @name) @definition.test
  (#match? @_test "^#.(\\w+::)?(test|rstest|bench)\\b"))
((attribute_item) @_test . (attribute_item) . (attribute_item) . (function_item name: (_) @name) @definition.test
  (#match? @_test "^#.(\\w+::)?(test|rstest|bench)\\b"))
(function_item name: (_) @name return_type: (_)? @type) @definition.function
(function_signature_item name: (_) @name return_type: (_)? @type) @definition.function
(macro_definition name: (_) @name) @definition.macro
(struct_item name: (_) @name) @definition.struct
(union_item name: (_) @name) @definition.struct
(enum_item name: (_) @name) @definition.enum
(trait_item name: (_) @name) @definition.interface
(type_item name: (_) @name type: (_) @type) @definition.type
(mod_item name: (_) @name body: (_)) @definition.module
(mod_item name: (_) @ignore !body)
(impl_item type: [
  (type_identifier) @name
  (generic_type type: [(type_identifier) @name (scoped_type_identifier name: (_) @name)])
  (scoped_type_identifier name: (_) @name)
  (reference_type type: [(type_identifier) @name (generic_type type: (type_identifier) @name)])] @type) @definition.impl
(const_item name: (_) @name type: (_) @type) @definition.variable
(static_item name: (_) @name type: (_) @type) @definition.variable
(field_declaration name: (_) @name type: (_) @type) @definition.field
(enum_variant name: (_) @name) @definition.field

(parameter pattern: (identifier) @parameter type: (_) @type)
(closure_parameters (identifier) @parameter)
(type_parameter name: (_) @parameter)
(let_declaration pattern: (identifier) @parameter type: (_)? @type value: (_)? @value) @after
(for_expression pattern: (identifier) @parameter value: (_) @after)
(shorthand_field_identifier) @parameter @after
; In a pattern, a capital starts a variant or a constant, and anything else a binding.
([(tuple_pattern (identifier) @parameter @after) (tuple_struct_pattern "(" (identifier) @parameter @after)
  (slice_pattern (identifier) @parameter @after) (ref_pattern (identifier) @parameter @after)
  (mut_pattern (identifier) @parameter @after) (reference_pattern (identifier) @parameter @after)
  (field_pattern pattern: (identifier) @parameter @after) (match_pattern . (identifier) @parameter @after)]
  (#match? @parameter "^[a-z_]"))

(use_declaration) @ignore
(scoped_use_list path: (_) @import.prefix list: (_) @import.list)
(use_declaration argument: [(identifier) (scoped_identifier)] @import.name)
(use_list [(identifier) (scoped_identifier) (self)] @import.name)
(use_as_clause path: (_) @import.name alias: (_) @import.alias)
(use_wildcard (_)? @import.module) @import.all
