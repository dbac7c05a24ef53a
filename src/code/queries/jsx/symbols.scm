(jsx_opening_element name: (_) @call)
(jsx_self_closing_element name: (_) @call)
(jsx_closing_element) @ignore
((jsx_opening_element name: (identifier) @ignore) (#match? @ignore "^[a-z]"))
((jsx_self_closing_element name: (identifier) @ignore) (#match? @ignore "^[a-z]"))
