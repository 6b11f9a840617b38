#include "codecs/archive/vdf_pack.hpp"

#include "base/io/bytes.hpp"
#include "base/text/code_page.hpp"
#include "codecs/archive/vdf_blocks.hpp"

#include <algorithm>
#include <map>

namespace formats::archive {
namespace {

namespace layout = vdf_layout;

constexpr std::uint32_t archive_attribute = 0x20;

/// Names are stored bytes, in upper case.
struct Folder {
    std::string name;
    std::vector<Folder> folders; ///< Sorted by name.
    std::map<std::string, RandomAccessPtr> files;
};

struct Entry {
    std::string_view name;
    const RandomAccess* content = nullptr; ///< Null for a folder.
    std::uint32_t offset = 0;
    std::uint32_t type = 0;
};

/// The first of the games' code pages that has all the letters.
CodePage code_page_for(std::string_view text) {
    for (const CodePage page : {CodePage::cp1252, CodePage::cp1250, CodePage::cp1251}) {
        if (encode(text, page).problem.empty()) {
            return page;
        }
    }
    return CodePage::cp1252;
}

std::string stored_text(std::string_view text, CodePage page, std::size_t room, std::string_view what,
                        const Place& place) {
    const Encoded encoded = encode(text, page);
    if (!encoded.problem.empty()) {
        throw Error(place,
                    fmt::format("a VDF cannot hold the {} {}: {}", what, in_quotes(text), encoded.problem));
    }
    if (encoded.bytes.size() > room) {
        throw Error(place, fmt::format("the {} {} has {} characters, but a VDF holds at most {}", what,
                                       in_quotes(text), encoded.bytes.size(), room));
    }
    return encoded.bytes;
}

Folder& subfolder(Folder& parent, const std::string& name) {
    auto at = std::ranges::lower_bound(parent.folders, name, {}, &Folder::name);
    if (at == parent.folders.end() || at->name != name) {
        at = parent.folders.insert(at, Folder{.name = name});
    }
    return *at;
}

void add_item(Folder& root, const PackItem& item) {
    const Place place{.file = item.content->path()};
    const std::vector<std::string_view> parts = split_words(item.name, "/\\");
    if (parts.empty() || parts.size() > max_nesting) {
        throw Error(place,
                    fmt::format("expected a path of 1 to {} parts, found {}", max_nesting, parts.size()));
    }
    // The game finds the end of a name by the first of the spaces that follow it.
    const auto stored = [&](std::string_view part) {
        return to_upper(stored_text(part, CodePage::cp1252, layout::name_size - 1, "name", place));
    };
    Folder* folder = &root;
    for (std::size_t index = 0; index + 1 < parts.size(); ++index) {
        folder = &subfolder(*folder, stored(parts[index]));
    }
    const auto [file, is_new] = folder->files.emplace(stored(parts.back()), item.content);
    if (!is_new) {
        throw Error(place, fmt::format("has the same path in a VDF as {}: rename one of them",
                                       printable(file->second->path())));
    }
}

/// A folder's entries stand together, and those of its subfolders follow.
void add_entries(const Folder& folder, std::vector<Entry>& entries) {
    std::size_t next_folder = entries.size();
    for (const Folder& inner : folder.folders) {
        entries.push_back({.name = inner.name, .type = layout::is_folder});
    }
    for (const auto& [name, content] : folder.files) {
        entries.push_back({.name = name, .content = content.get()});
    }
    if (entries.size() > next_folder) {
        entries.back().type |= layout::is_last;
    }
    for (const Folder& inner : folder.folders) {
        entries[next_folder++].offset = static_cast<std::uint32_t>(entries.size());
        add_entries(inner, entries);
    }
}

bool will_be_packed(const Entry& file, const VdfHeader& header) {
    return header.is_compressed && !stays_uncompressed(file.name);
}

/// The catalogue comes first and needs every offset. Packing twice keeps a large volume out of memory.
std::uint64_t stored_size(const Entry& file, const VdfHeader& header) {
    const RandomAccess& content = *file.content;
    if (content.size() > UINT32_MAX || !will_be_packed(file, header)) {
        return content.size();
    }
    Sink counter([](std::string_view) {});
    pack_vdf_blocks(content, counter);
    return counter.size();
}

/// Sets the files' offsets, and returns the sum of their sizes.
std::uint32_t lay_out(std::vector<Entry>& entries, const VdfHeader& header) {
    std::uint64_t offset = layout::header_size + (entries.size() * layout::entry_size);
    std::uint64_t total = 0;
    for (Entry& entry : entries) {
        if (entry.content != nullptr) {
            entry.offset = static_cast<std::uint32_t>(offset);
            offset += stored_size(entry, header);
            total += entry.content->size();
        }
    }
    if (std::max(offset, total) > UINT32_MAX) {
        throw Error(fmt::format("a VDF holds at most {} bytes, but the files need {}", UINT32_MAX,
                                std::max(offset, total)));
    }
    return static_cast<std::uint32_t>(total);
}

void write_entry(const Entry& entry, Sink& out) {
    out.write(entry.name);
    out.fill(' ', layout::name_size - entry.name.size());
    store<std::uint32_t>(out, entry.offset);
    store<std::uint32_t>(out,
                         entry.content != nullptr ? static_cast<std::uint32_t>(entry.content->size()) : 0);
    store<std::uint32_t>(out, entry.type);
    store<std::uint32_t>(out, entry.content != nullptr ? archive_attribute : 0);
}

} // namespace

void pack_vdf(std::span<const PackItem> items, const VdfHeader& header, Sink& out) {
    const std::string comment =
        stored_text(header.comment, code_page_for(header.comment), layout::comment_size, "comment", {});
    Folder root;
    for (const PackItem& item : items) {
        add_item(root, item);
    }
    std::vector<Entry> entries;
    add_entries(root, entries);
    const std::uint32_t total_size = lay_out(entries, header);

    out.write(comment);
    out.fill(layout::comment_filler, layout::comment_size - comment.size());
    out.write(layout::signature);
    out.write(layout::signature_end);
    store<std::uint32_t>(out, static_cast<std::uint32_t>(entries.size()));
    store<std::uint32_t>(out, static_cast<std::uint32_t>(items.size()));
    store<std::uint32_t>(out, header.timestamp);
    store<std::uint32_t>(out, total_size);
    store<std::uint32_t>(out, layout::header_size);
    store<std::uint32_t>(out, header.is_compressed ? layout::compressed : layout::plain);
    for (const Entry& entry : entries) {
        write_entry(entry, out);
    }
    for (const Entry& entry : entries) {
        if (entry.content != nullptr && will_be_packed(entry, header)) {
            pack_vdf_blocks(*entry.content, out);
        } else if (entry.content != nullptr) {
            copy_all(*entry.content, out);
        }
    }
}

} // namespace formats::archive
