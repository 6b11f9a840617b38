#include "games/cnc/records/followers.hpp"

#include "base/text/numbers.hpp"
#include "base/text/text.hpp"

#include <formats/finding.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace formats::cnc {
namespace {

constexpr std::size_t follower_column = 11;
constexpr std::string_view follower_mark = "followed by ";

/// `change` gets the follower's column, and the name of each row.
template <class Change>
Value::List change_followers(std::string_view section, Value::List rows, Change change) {
    if (section != "Units") {
        return rows;
    }
    std::vector<std::string> names;
    for (const Value& row : rows) {
        const std::string text = to_string(row);
        const auto cells = split(text, ',');
        names.push_back(cells.size() > follower_column
                            ? fmt::format("{}{} at {}/{}", follower_mark, cells[1], cells[3], cells[4])
                            : "");
    }
    for (Value& row : rows) {
        const std::string text = to_string(row);
        if (auto cells = split(text, ','); cells.size() > follower_column) {
            const std::string follower = change(std::string(cells[follower_column]), names);
            cells[follower_column] = follower;
            row = {fmt::to_string(fmt::join(cells, ","))};
        }
    }
    return rows;
}

} // namespace

Value::List with_followers_named(std::string_view section, Value::List rows) {
    return change_followers(section, std::move(rows), [](const std::string& cell, const auto& names) {
        const std::int64_t row = parse_integer(cell).value_or(-1);
        const bool is_one_unit = row >= 0 && row < std::ssize(names) && !names[row].empty() &&
                                 std::ranges::count(names, names[row]) == 1;
        return is_one_unit ? names[row] : cell;
    });
}

Value::List with_followers_numbered(std::string_view section, Value::List rows) {
    return change_followers(section, std::move(rows), [](const std::string& cell, const auto& names) {
        if (!cell.starts_with(follower_mark)) {
            return cell;
        }
        const auto row = std::ranges::find(names, cell);
        if (row == names.end()) {
            throw Error(fmt::format("a unit is {}, which is no longer there", printable(cell)));
        }
        return std::to_string(row - names.begin());
    });
}

} // namespace formats::cnc
