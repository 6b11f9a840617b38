#include "games/cnc/mix/mix_checks.hpp"

#include "base/io/paths.hpp"
#include "base/report.hpp"
#include "base/text/text.hpp"
#include "codecs/archive/members.hpp"
#include "games/cnc/mix/mix_archive.hpp"
#include "games/cnc/mix/mix_mounts.hpp"
#include "workspace/check_groups.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace formats::cnc {
namespace {

constexpr Check unsorted_index{
    .name = "unsorted-mix-index",
    .severity = Severity::error,
    .summary = "The index of a MIX is not in the order that the game searches it in.",
    .why = "The game finds a member by a binary search over the ids as signed numbers. In any other "
           "order it misses files that archive tools list without complaint.",
    .wrong = "--- expand01.mix\nentry a.txt at 0 size 1\nentry b.txt at 1 size 1\nbody AB\n",
    .right = "--- expand01.mix\nentry b.txt at 1 size 1\nentry a.txt at 0 size 1\nbody AB\n",
};

constexpr Check wrong_body_size{
    .name = "wrong-mix-size",
    .severity = Severity::error,
    .summary = "The size in a MIX's header is not that of its members.",
    .why = "The game loads that many bytes of the archives that it keeps in memory, such as ecache01.mix: "
           "with too many the load fails, and with too few the last members are missing. In other "
           "archives it ignores the size, so there the finding is a note.",
    .wrong = "--- ecache01.mix\nentry a.txt at 0 size 5\nbody Hello\nbody-size 500\n",
    .right = "--- ecache01.mix\nentry a.txt at 0 size 5\nbody Hello\nbody-size 5\n",
};

constexpr Check wrong_checksum{
    .name = "wrong-mix-checksum",
    .severity = Severity::error,
    .summary = "A MIX's checksum is missing or is not that of its members.",
    .why = "The archive was damaged or patched after it was packed. The game refuses it if it is one of "
           "those that it keeps in memory, such as ecache01.mix. Others it does not verify, so there "
           "the finding is a warning.",
    .wrong = "--- ecache01.mix\nentry a.txt at 0 size 5\nbody Hello\nchecksum-of Howdy\n",
    .right = "--- ecache01.mix\nentry a.txt at 0 size 5\nbody Hello\nchecksum-of Hello\n",
};

constexpr std::string_view repack_help = "extract the archive and pack it again";

Place entry_place(const MixArchive& archive, std::size_t index) {
    return binary_place(archive.file()->path(), archive.index().entry_offset(index));
}

/// `otherwise`, unless every engine that knows the archive's name loads it into memory.
std::optional<Severity> unless_cached(const MixArchive& archive, Severity otherwise) {
    const std::string_view name = file_name(archive.file()->path());
    std::vector<MountedName> mounts = mounted_names(std::nullopt);
    std::erase_if(mounts, [&](const MountedName& mounted) { return !equal_any_case(mounted.name, name); });
    const bool is_cached = !mounts.empty() && std::ranges::all_of(mounts, &MountedName::is_cached);
    return is_cached ? std::nullopt : std::optional(otherwise);
}

struct CheckedMix {
    const MixArchive& archive;
    Report& report;
};

void check_order(const CheckedMix& mix) {
    const MixArchive& archive = mix.archive;
    const auto& entries = archive.index().entries;
    const auto is_missed = [&](const archive::MixEntry& entry) {
        return !search_mix_index(archive.index(), entry.id);
    };
    const auto first = std::ranges::find_if(entries, is_missed);
    if (first == entries.end()) {
        return;
    }
    const auto index = static_cast<std::size_t>(first - entries.begin());
    mix.report.add(
        unsorted_index,
        {.place = entry_place(archive, index),
         .message = fmt::format("the index is not sorted, so the game misses {} of {} members, such as {}",
                                std::ranges::count_if(entries, is_missed), entries.size(),
                                in_quotes(archive.members()[index].name)),
         .help = std::string(repack_help)});
}

bool check_body_size(const MixArchive& archive, Report& report) {
    const archive::MixIndex& index = archive.index();
    std::uint64_t needed = 0;
    for (const archive::MixEntry& entry : index.entries) {
        needed = std::max(needed, entry.size == 0 ? 0 : std::uint64_t{entry.offset} + entry.size);
    }
    const std::uint64_t room = archive.file()->size() - index.body_offset;
    if (needed <= index.body_size && index.body_size <= room) {
        return true;
    }
    const std::string found = index.body_size > room ? fmt::format("only {} follow the index", room)
                                                     : fmt::format("the members take {}", needed);
    report.add(wrong_body_size,
               {.place = binary_place(archive.file()->path(), index.directory_offset + sizeof(std::uint16_t)),
                .message = fmt::format("the header gives the body {}, but {}",
                                       counted(index.body_size, "byte"), found),
                .help = std::string(repack_help)},
               unless_cached(archive, Severity::note));
    return false;
}

void check_checksum(const MixArchive& archive, Report& report) {
    const archive::MixIndex& index = archive.index();
    if (index.has(archive::mix_has_checksum) && !mix_checksum_matches(archive.file(), index)) {
        report.add(
            wrong_checksum,
            {.place = binary_place(archive.file()->path(), index.body_offset + index.body_size),
             .message =
                 "the header promises a SHA-1 of the members here, but it is missing or does not match",
             .help = "restore the archive; if it was changed on purpose, " + std::string(repack_help)},
            unless_cached(archive, Severity::warning));
    }
}

// A file that is cut short fails all three, and is reported once.
void check_body(const CheckedMix& mix) {
    const auto place = [&](std::size_t index) { return entry_place(mix.archive, index); };
    if (!archive::report_damage(mix.archive.members(), place, mix.report) &&
        check_body_size(mix.archive, mix.report)) {
        check_checksum(mix.archive, mix.report);
    }
}

const CheckGroup<const CheckedMix> mix_index_checks{{&unsorted_index}, check_order};
const CheckGroup<const CheckedMix> mix_body_checks{
    {&archive::damaged_member, &wrong_body_size, &wrong_checksum}, check_body};
constexpr std::array mix_groups{&mix_index_checks, &mix_body_checks};

} // namespace

std::vector<const Check*> mix_checks() {
    return checks_of(mix_groups);
}

void check_mix(const MixArchive& archive, const Settings& settings, Report& report) {
    const CheckedMix mix{archive, report};
    run_check_groups(mix_groups, mix, settings);
}

} // namespace formats::cnc
