#pragma once

#include "games/cnc/edits/session.hpp"

// Registries and include lists, whose keys only number their lines.
namespace formats::cnc {

/// Keys for new lines. Included files share a section, so a number must be new to all of them.
class ListKeys {
public:
    explicit ListKeys(EditSession& session) : session_(session) {}

    /// `neighbour` is the key of the line above, whose style the new one follows; empty for none.
    std::string next(const IniFile& file, std::string_view section, std::string_view neighbour);

private:
    EditSession& session_;
    std::map<std::pair<const IniFile*, std::string>, std::int64_t> highest_;
};

/// Makes the record's list these items. Lines that stay are not touched.
void set_items(EditSession& session, ListKeys& keys, std::size_t record, const Value::List& items);

/// Adds an item at the end of a list of these files, so that no type's number changes.
void append_item(EditSession& session, ListKeys& keys, const Database& files, std::string_view section,
                 std::string_view item);

} // namespace formats::cnc
