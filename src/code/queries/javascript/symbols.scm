; Shared by JavaScript, TypeScript and TSX.

[(identifier) (shorthand_property_identifier)] @reference
(member_expression object: (_) @receiver property: (_) @member)
(call_expression function: (_) @call)
(new_expression constructor: (_) @call)
(decorator [(identifier) (member_expression)] @call)
[(comment) (decorator)] @preamble

[(statement_block) (arrow_function) (function_expression) (generator_function) (for_statement) (for_in_statement)
 (catch_clause) (switch_body)] @scope

(function_declaration name: (_) @name) @definition.function
(generator_function_declaration name: (_) @name) @definition.function
(variable_declarator name: (identifier) @name value: [(arrow_function) (function_expression) (generator_function)]) @definition.function
(variable_declarator name: (identifier) @name value: (class)) @definition.class
(class_declaration name: (_) @name) @definition.class
(method_definition name: [(property_identifier) (private_property_identifier)] @name) @definition.method
(pair key: (property_identifier) @name value: [(arrow_function) (function_expression)]) @definition.method
(export_statement "default" @name @exported value: [(arrow_function) (function_expression)]) @definition.function
(export_statement "default" @name @exported value: (class)) @definition.class
(export_statement "default" @name @exported value: [(object) (call_expression) (new_expression)]) @definition.variable
((call_expression function: (_) @_test arguments: (arguments . [(string (string_fragment) @name) (template_string) @name] [(arrow_function) (function_expression)])) @definition.test
  (#match? @_test "^(it|test|describe|context|suite|specify)\\b"))

; CommonJS
((assignment_expression left: (member_expression) @_exports right: [(function_expression name: (_) @name @import.name) (class name: (_) @name @import.name)]) @definition.function
  (#eq? @_exports "module.exports") (#set! alias "default"))
((assignment_expression left: (member_expression property: (_) @name @import.name) @_exports right: [(arrow_function) (function_expression !name)]) @definition.function
  (#eq? @_exports "module.exports") (#set! alias "default"))
((assignment_expression left: (member_expression property: (_) @name @import.name) @_exports right: [(new_expression) (call_expression)] @value) @definition.variable
  (#eq? @_exports "module.exports") (#set! alias "default"))
((assignment_expression left: (member_expression) @_exports right: (identifier) @import.name)
  (#eq? @_exports "module.exports") (#set! alias "default"))
((assignment_expression left: (member_expression) @_exports right: (object [
    (shorthand_property_identifier) @import.name
    (pair key: (property_identifier) @import.alias value: (identifier) @import.name)
    (method_definition name: (_) @name @exported) @definition.function
    (pair key: (_) @name @exported value: [(arrow_function) (function_expression)]) @definition.function]))
  (#eq? @_exports "module.exports") (#set! preferred))
((assignment_expression left: (member_expression object: (_) @_exports property: (_) @import.alias) right: (identifier) @import.name)
  (#match? @_exports "^(module\\.)?exports$"))
((assignment_expression left: (member_expression object: (_) @_exports property: (_) @name @exported) right: [(arrow_function) (function_expression) (class)]) @definition.function
  (#match? @_exports "^(module\\.)?exports$"))
((variable_declarator name: (identifier) @import.alias value: [
    (call_expression function: (_) @_load arguments: (arguments . (string) @import.module))
    (await_expression (call_expression function: (_) @_load arguments: (arguments . (string) @import.module)))]) @ignore
  (#any-of? @_load "require" "import") (#set! name "default"))
((variable_declarator name: (identifier) @import.alias value: (member_expression object: (call_expression function: (_) @_load arguments: (arguments . (string) @import.module)) property: (_) @import.name)) @ignore
  (#eq? @_load "require"))
((variable_declarator
    name: (object_pattern [(shorthand_property_identifier_pattern) @import.name (pair_pattern key: (_) @import.name value: (identifier) @import.alias)])
    value: [
      (call_expression function: (_) @_load arguments: (arguments . (string) @import.module))
      (await_expression (call_expression function: (_) @_load arguments: (arguments . (string) @import.module)))]) @ignore
  (#any-of? @_load "require" "import"))

((assignment_expression left: (member_expression object: (_) @owner property: (_) @name) right: [(arrow_function) (function_expression)]) @definition.method
  (#not-eq? @owner "module"))
(assignment_expression left: (member_expression object: (this) @owner property: (_) @name) right: (new_expression) @value) @definition.field

(variable_declarator name: (identifier) @name) @definition.variable
(variable_declarator name: (identifier) @name value: (_) @value)
((shorthand_property_identifier_pattern) @variable (#set! member))
(variable_declarator name: (object_pattern (shorthand_property_identifier_pattern) @name) value: (_) @value)
(pair_pattern value: (identifier) @variable)
(assignment_pattern left: (identifier) @variable)
(array_pattern (identifier) @variable)
(rest_pattern (identifier) @variable)
(for_in_statement left: (identifier) @parameter)
(arrow_function parameter: (_) @parameter)
(catch_clause parameter: (identifier) @parameter)

(import_statement) @ignore
(export_statement [(export_clause) (namespace_export)] @ignore)
((import_statement (import_clause (identifier) @import.alias) source: (_) @import.module) (#set! name "default"))
(import_statement (import_clause (namespace_import (identifier) @import.alias)) source: (_) @import.module)
(import_statement (import_clause (named_imports) @import.list) source: (_) @import.prefix)
(import_specifier name: _ @import.name alias: (_)? @import.alias)
(export_statement (export_clause) @import.list source: (_) @import.prefix)
((export_specifier name: _ @import.name alias: _? @import.alias) (#set! export))
((export_statement (namespace_export (_) @import.alias) source: (_) @import.module) (#set! export))
((export_statement "*" @import.all source: (_) @import.module) (#set! export))
(export_statement "default" @import.alias [value: (identifier) @import.name declaration: (_ name: (_) @import.name)])
(export_statement declaration: [(_ name: (_) @exported) (_ (variable_declarator name: [(identifier) @exported (object_pattern (shorthand_property_identifier_pattern) @exported)]))])
