#pragma once

#include <formats/value.hpp>

#include <string_view>

// A row of a map's [Units] gives the unit that follows it, as a train's next wagon, by the number of its row.
namespace formats::cnc {

/// The rows of a section with each follower's type and cell for its number, so that rows can come and go.
Value::List with_followers_named(std::string_view section, Value::List rows);

/// The other way. Throws an Error when a follower is not among the rows.
Value::List with_followers_numbered(std::string_view section, Value::List rows);

} // namespace formats::cnc
