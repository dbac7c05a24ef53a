(jsx_element) @bulk
