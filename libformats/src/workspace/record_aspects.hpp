#pragma once

#include "workspace/records.hpp"

#include <set>

// What only some record views can tell. Diff and merge ask for it through the two functions.
namespace formats {

struct LinkEnd {
    std::string_view field; ///< The field that names it.
    std::size_t record;
};

/// A link, such as a way, only joins other records, which come before it. It is known by them, whatever
/// they are called. When one is adopted, a SetField in the same batch gives the key of each end that is
/// not adopted too.
class ViewWithLinks {
public:
    virtual ~ViewWithLinks() = default;
    [[nodiscard]] virtual std::vector<LinkEnd> ends(std::size_t record) const = 0;
};

/// Empty for a record that is no link.
inline std::vector<LinkEnd> ends_of(const RecordView& view, std::size_t record) {
    const auto* links = dynamic_cast<const ViewWithLinks*>(&view);
    return links != nullptr ? links->ends(record) : std::vector<LinkEnd>{};
}

/// A text that can have a record or a field twice. The view shows one of them, but the game may take either.
class ViewWithRepeats {
public:
    virtual ~ViewWithRepeats() = default;
    /// A name for each repeat, which is the same in every version of the file.
    [[nodiscard]] virtual std::multiset<std::string> repeats() const = 0;
};

inline std::multiset<std::string> repeats_in(const RecordView& view) {
    const auto* text = dynamic_cast<const ViewWithRepeats*>(&view);
    return text != nullptr ? text->repeats() : std::multiset<std::string>{};
}

} // namespace formats
