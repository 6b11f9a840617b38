#pragma once

#include <string>
#include <string_view>

namespace formats {

/// Text for an element or a quoted attribute of XML, SVG or HTML.
std::string escape_markup(std::string_view text);

/// Text for a quoted name or label of Graphviz.
std::string escape_dot(std::string_view text);

/// A path for a URI, with everything but letters, digits and `/-._~` percent-encoded.
std::string escape_uri(std::string_view path);

} // namespace formats
