#include "codecs/archive/members.hpp"

#include "base/io/paths.hpp"
#include "base/json/writer.hpp"
#include "base/report.hpp"
#include "base/text/columns.hpp"
#include "base/text/text.hpp"

#include <algorithm>
#include <tuple>

namespace formats::archive {

std::string range_damage(const RandomAccess& file, std::uint64_t offset, std::uint64_t size) {
    if (size == 0 || offset + size <= file.size()) {
        return {};
    }
    return fmt::format("it ends at byte {}, but the archive has only {}", offset + size, file.size());
}

bool report_damage(std::span<const Member> members, const std::function<Place(std::size_t)>& entry_place,
                   Report& report) {
    const auto is_damaged = [](const Member& member) { return !member.damage.empty(); };
    const auto first = std::ranges::find_if(members, is_damaged);
    if (first == members.end()) {
        return false;
    }
    const auto count = std::ranges::count_if(members, is_damaged);
    const std::string name = in_quotes(first->name);
    report.add(damaged_member,
               {.place = entry_place(static_cast<std::size_t>(first - members.begin())),
                .message = count == 1 ? fmt::format("{} cannot be read: {}", name, first->damage)
                                      : fmt::format("{} of {} members cannot be read, such as {}: {}", count,
                                                    members.size(), name, first->damage),
                .help = "restore the archive, or extract the other members and pack them again"});
    return true;
}

void write_member_json(const Member& member, JsonWriter& json) {
    json.key("name").string_or_null(member.is_name_known ? std::string_view(member.name) : "");
    json.key("size").integer(static_cast<std::int64_t>(member.size));
    if (!member.is_name_known) {
        json.key("stand_in").string(member.name);
    }
    if (!member.damage.empty()) {
        json.key("damage").string(member.damage);
    }
}

std::vector<std::size_t> selected_members(const Container& container,
                                          const std::optional<std::string>& pattern,
                                          const std::string& path) {
    std::vector<std::size_t> selected;
    for (std::size_t index = 0; index < container.members().size(); ++index) {
        const std::string& name = container.members()[index].name;
        if (!pattern || glob_match(*pattern, name) || glob_match(*pattern, file_name(name))) {
            selected.push_back(index);
        }
    }
    if (pattern && selected.empty()) {
        throw Error({.file = path}, "no member matches " + in_quotes(*pattern));
    }
    return selected;
}

void write_member_table(std::span<const Member> members, std::vector<std::size_t> selected, Sink& out) {
    std::ranges::sort(selected, {}, [&](std::size_t index) {
        return std::tuple(!members[index].is_name_known, to_lower(members[index].name), index);
    });
    std::vector<Row> rows;
    for (const std::size_t index : selected) {
        const Member& member = members[index];
        rows.push_back({fmt::format("{:>10}", member.size), member.name});
        if (!member.damage.empty()) {
            rows.back().push_back("damaged: " + member.damage);
        }
    }
    write_columns(out, rows);
}

} // namespace formats::archive
