#pragma once

#include "base/check.hpp"
#include "codecs/archive/container.hpp"

#include <functional>
#include <optional>
#include <span>

namespace formats {
class JsonWriter;
class Report;
class Sink;
} // namespace formats

// What all containers do alike with their members.
namespace formats::archive {

inline constexpr Check damaged_member{
    .name = "damaged-member",
    .severity = Severity::error,
    .summary = "An archive lists a file that it does not hold whole.",
    .why = "The game trusts the list, so it reads other bytes or none when it asks for that file. The "
           "usual cause is a download or copy that was cut short. The other members can still be extracted.",
    .wrong = "--- expand01.mix\nentry notes.txt at 0 size 500\nbody Hello\n",
    .right = "--- expand01.mix\nentry notes.txt at 0 size 5\nbody Hello\n",
};

/// For Member::damage: empty when the range lies inside the file.
std::string range_damage(const RandomAccess& file, std::uint64_t offset, std::uint64_t size);

/// One finding for all the damaged members, at the list entry of the first. False when there are none.
bool report_damage(std::span<const Member> members, const std::function<Place(std::size_t)>& entry_place,
                   Report& report);

/// Writes `name`, `size` and any `damage` into an open object.
void write_member_json(const Member& member, JsonWriter& json);

/// The members that `--id` names by path or bare name, or all of them. Throws an Error when it names none.
std::vector<std::size_t> selected_members(const Container& container,
                                          const std::optional<std::string>& pattern, const std::string& path);

/// A table of sizes and names, for people: by name, with the unnamed last.
void write_member_table(std::span<const Member> members, std::vector<std::size_t> selected, Sink& out);

} // namespace formats::archive
