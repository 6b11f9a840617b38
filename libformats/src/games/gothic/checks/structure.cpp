#include "base/text/utf8.hpp"
#include "games/gothic/checks/inspection.hpp"
#include "games/gothic/checks/mod.hpp"

#include <algorithm>

// What holds an archive together: its counts, indices and references.
namespace formats::gothic {
namespace {

using zengin::Object;
using zengin::ReadFault;

constexpr Check wrong_object_count{
    .name = "wrong-object-count",
    .severity = Severity::warning,
    .summary = "The header's object count is not the number of objects in the archive.",
    .why = "The engine writes the exact count, so the file was changed by hand or by another tool. A "
           "count that leaves room for every object is a note.",
    .wrong = "--- world.zen\nZenGin Archive\nver 1\nzCArchiverGeneric\nASCII\nsaveGame 0\nEND\n"
             "objects 1\nEND\n\n[% zCVob 52224 0]\n[]\n[% zCVob 52224 1]\n[]\n",
    .right = "--- world.zen\nZenGin Archive\nver 1\nzCArchiverGeneric\nASCII\nsaveGame 0\nEND\n"
             "objects 2\nEND\n\n[% zCVob 52224 0]\n[]\n[% zCVob 52224 1]\n[]\n",
};

constexpr Check wrong_child_count{
    .name = "wrong-child-count",
    .severity = Severity::error,
    .summary = "The `childsN` counts of the VOB tree do not agree with the VOBs in it.",
    .why = "The counts alone give the tree its shape. The game never loads a VOB that no count takes "
           "in, and looks past the end of the tree for one that is promised but absent.",
    .wrong = "--- world.zen\n[% oCWorld:zCWorld 64513 0]\n  [VobTree % 0 0]\n    childs0=int:2\n"
             "    [% zCVob 52224 1]\n    []\n    childs1=int:0\n  []\n[]\n",
    .right = "--- world.zen\n[% oCWorld:zCWorld 64513 0]\n  [VobTree % 0 0]\n    childs0=int:1\n"
             "    [% zCVob 52224 1]\n    []\n    childs1=int:0\n  []\n[]\n",
};

constexpr Check dangling_reference{
    .name = "dangling-reference",
    .severity = Severity::error,
    .summary = "A reference has an index that no object before it has.",
    .why = "The game gets no object there. It happens when a text editor is used to delete the VOB that "
           "defines a shared mesh, or the way that defines a waypoint.",
    .wrong = "--- world.zen\n[% zCMesh 0 0]\n[]\n[% zCVob 52224 1]\n  [visual \xC2\xA7 0 7]\n  []\n[]\n",
    .right = "--- world.zen\n[% zCMesh 0 0]\n[]\n[% zCVob 52224 1]\n  [visual \xC2\xA7 0 0]\n  []\n[]\n",
};

constexpr Check duplicate_index{
    .name = "duplicate-index",
    .severity = Severity::warning,
    .summary = "Two objects have the same index.",
    .why = "References go by index, so they may get the wrong object. It comes from pasting VOBs in a "
           "text editor. In a file where nothing refers to such an index, it is a note.",
    .wrong = "--- world.zen\n[% zCVob 52224 0]\n[]\n[% zCVob 52224 0]\n[]\n",
    .right = "--- world.zen\n[% zCVob 52224 0]\n[]\n[% zCVob 52224 1]\n[]\n",
};

constexpr Check stray_data{
    .name = "stray-data",
    .severity = Severity::error,
    .summary = "A line is neither an entry nor a bracket, or bytes follow the last object.",
    .why =
        "A stray line is usually the rest of a long value that a text editor has wrapped, so the "
        "value is cut short. That is a warning, and the marks of a merge conflict are an error. Bytes after "
        "the last object are never read, and are a note.",
    .wrong = "--- world.zen\n[% oCMobContainer 64513 0]\n  contains=string:ItMi_Gold:20,\nItFo_Apple\n[]\n",
    .right = "--- world.zen\n[% oCMobContainer 64513 0]\n  contains=string:ItMi_Gold:20,ItFo_Apple\n[]\n",
};

constexpr Check saved_as_unicode{
    .name = "saved-as-unicode",
    .severity = Severity::warning,
    .summary = "A text editor has saved an archive as UTF-8.",
    .why = "The game reads bytes in a Windows code page. A byte order mark hides the header from it, the "
           "section sign that marks a reference turns into other bytes, and subtitles show two wrong letters "
           "for each accented one.",
    .wrong = "--- world.zen\n\xEF\xBB\xBFZenGin Archive\nver 1\nzCArchiverGeneric\nASCII\nsaveGame 0\nEND\n"
             "objects 0\nEND\n\n",
    .right = malformed_file.right,
};

constexpr const char* save_as_ansi = "save the file in its Windows code page ('ANSI')";

void check_object_count(WorldInspection& inspection) {
    const zengin::Document& document = inspection.archive().document();
    const auto is_opaque = [](const ReadFault& misread) {
        return misread.kind == ReadFault::Kind::opaque_object;
    };
    // Version 0 counts nothing, and an opaque object may hide others.
    if (document.stated_count == document.definitions.size() || document.header.header.version == 0 ||
        std::ranges::any_of(document.read_faults, is_opaque)) {
        return;
    }
    const std::string_view spelling = trim(document.header.count_text);
    const auto offset =
        spelling.empty()
            ? document.header.text.size()
            : static_cast<std::size_t>(spelling.data() - inspection.archive().source().bytes.data());
    inspection.add(
        wrong_object_count, {}, inspection.archive().place(offset, spelling.size()),
        {.message = fmt::format("the header counts {}, but the file defines {}",
                                counted(document.stated_count, "object"), document.definitions.size()),
         .milder = note_if(document.stated_count > document.definitions.size())});
}

/// One count that is too high takes in the VOBs of its ancestors, so only the innermost is named.
void check_child_counts(WorldInspection& inspection) {
    const World& world = inspection.world();
    if (world.miscounts().empty()) {
        return;
    }
    const Miscount& miscount = world.miscounts().back();
    const bool is_root = miscount.vob == none;
    const Spot spot{is_root ? world.object() : world.vobs()[miscount.vob].object, miscount.entry};
    if (!miscount.entry) {
        inspection.add(wrong_child_count, spot,
                       {is_root ? "expected 'childs0' at the start of the VOB tree, found none"
                                : "expected a 'childsN' count after this VOB, found none"});
        return;
    }
    const std::int32_t stated = miscount.entry.value.integer();
    const bool is_low = stated < std::int64_t{miscount.found};
    inspection.add(
        wrong_child_count, spot,
        {fmt::format("{} counts {} {}, but the tree has {} there", inspection.quoted(miscount.entry.key),
                     stated, is_root ? "at the top level" : "below this VOB", counted(miscount.found, "VOB")),
         is_low ? "raise this count or that of the VOB that should be their parent; the game leaves "
                  "out the rest"
                : "lower this count or that of a VOB below it"});
}

std::vector<std::uint32_t> referred_indices(const zengin::Document& document) {
    std::vector<std::uint32_t> indices;
    for (const zengin::ObjectSlot& object : document.objects) {
        if (object.kind == zengin::ObjectKind::reference) {
            indices.push_back(object.index);
        }
    }
    std::ranges::sort(indices);
    return indices;
}

void check_repeated_indices(WorldInspection& inspection) {
    const zengin::Document& document = inspection.archive().document();
    std::optional<std::vector<std::uint32_t>> referred;
    for (const ReadFault& misread : document.read_faults) {
        if (misread.kind != ReadFault::Kind::duplicate_index) {
            continue;
        }
        if (!referred) {
            referred = referred_indices(document);
        }
        const Object object(inspection.archive(), misread.object);
        if (std::ranges::binary_search(*referred, object.slot().index)) {
            inspection.add_once(duplicate_index, {object},
                                {fmt::format("an earlier object has index {} too, and references use it",
                                             object.slot().index)});
        } else {
            inspection.add_once(
                duplicate_index, {object},
                {.message = "an earlier object has this index too", .milder = Severity::note});
        }
    }
}

Fault stray_line_fault(const WorldInspection& inspection, std::string_view line) {
    if (line.starts_with("<<<<<<<") || line.starts_with("=======") || line.starts_with(">>>>>>>")) {
        return {"the marks of a merge conflict are still in the file",
                "'modfile merge' merges two versions VOB by VOB"};
    }
    if (trim(line) == zengin::object_end) {
        return {"this '[]' closes no object", "look above for a '[]' too many, or a lost '[name class ...]'",
                Severity::warning};
    }
    const bool looks_like_entry = line.find(':', line.find('=')) != std::string_view::npos;
    return {fmt::format("expected 'key=type:value' or a bracket, found {}", inspection.quoted(line)),
            looks_like_entry ? "the types are string, int, float, bool, enum, vec3, color, raw and rawFloat"
                             : "if it is the rest of the line above, join them",
            Severity::warning};
}

void check_oddity(WorldInspection& inspection, const ReadFault& misread) {
    const zengin::ParsedArchive& archive = inspection.archive();
    const Object object(archive, misread.object);
    const auto add_here = [&](const Check& check, Fault fault) {
        inspection.add(check, {object}, archive.place(misread.offset, misread.length), std::move(fault));
    };
    switch (misread.kind) {
    case ReadFault::Kind::stray_line:
        add_here(stray_data,
                 stray_line_fault(inspection, archive.source().bytes.substr(misread.offset, misread.length)));
        break;
    case ReadFault::Kind::trailing_bytes:
        add_here(stray_data, {.message = counted(misread.length, "byte") + " after the last object",
                              .milder = Severity::note});
        break;
    case ReadFault::Kind::byte_order_mark:
        add_here(saved_as_unicode,
                 {"expected 'ZenGin Archive' first, found a byte order mark", save_as_ansi});
        break;
    case ReadFault::Kind::unicode_reference:
        add_here(saved_as_unicode,
                 {"expected the single byte 0xA7 in each reference, found UTF-8", save_as_ansi});
        break;
    case ReadFault::Kind::dangling_reference:
        inspection.add_once(
            dangling_reference, {object},
            {fmt::format("no object before this reference has index {}", object.slot().index)});
        break;
    default:
        break;
    }
}

void check_subtitle_code_page(WorldInspection& inspection) {
    const zengin::ParsedArchive& archive = inspection.archive();
    const Object library = archive.root().object(zengin::no_name);
    // A byte order mark has been reported as that.
    if (!library.is_a("zCCSLib") || archive.code_page() != CodePage::utf8 ||
        archive.source().bytes.starts_with(utf8_bom)) {
        return;
    }
    // No text editor has saved a binary archive, so its UTF-8 is probably meant.
    inspection.add(saved_as_unicode, {library},
                   {"the subtitles are in UTF-8, which the game shows only with an extension such as Union",
                    fmt::format("{}, or state '--codepage utf-8' if that is meant", save_as_ansi),
                    note_if(archive.header().encoding != zengin::Encoding::ascii)});
}

void check_structure(WorldInspection& inspection) {
    check_object_count(inspection);
    check_child_counts(inspection);
    check_repeated_indices(inspection);
    if (!inspection.mod().job().settings.code_page) {
        check_subtitle_code_page(inspection);
    }
    const std::vector<ReadFault>& read_faults = inspection.archive().document().read_faults;
    const auto first_opaque =
        std::ranges::find(read_faults, ReadFault::Kind::opaque_object, &ReadFault::kind);
    for (const ReadFault& misread : read_faults) {
        // The definition may be inside an object that could not be read.
        const bool may_be_hidden = misread.kind == ReadFault::Kind::dangling_reference &&
                                   first_opaque != read_faults.end() && first_opaque->offset < misread.offset;
        if (!may_be_hidden) {
            check_oddity(inspection, misread);
        }
    }
}

} // namespace

const WorldChecks structure_checks{{&wrong_object_count, &wrong_child_count, &dangling_reference,
                                    &duplicate_index, &stray_data, &saved_as_unicode},
                                   check_structure};

} // namespace formats::gothic
