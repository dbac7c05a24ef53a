; Added to the JavaScript queries.

[(abstract_class_declaration) (interface_declaration) (enum_declaration) (type_alias_declaration) (internal_module)
 (module) (function_signature) (method_signature) (abstract_method_signature) (property_signature)
 (public_field_definition) (call_signature) (construct_signature) (index_signature)] @signature

(internal_module body: (_) @open)
(module body: (_) @open)
(ambient_declaration (statement_block) @open) @extent

[(type_parameters) (type_arguments) (type_annotation) (union_type) (intersection_type) (conditional_type) (tuple_type)] @join
