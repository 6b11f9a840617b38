#include "codecs/archive/vdf.hpp"

#include "base/io/bytes.hpp"
#include "base/io/paths.hpp"
#include "base/text/code_page.hpp"
#include "codecs/archive/members.hpp"
#include "codecs/archive/vdf_blocks.hpp"

#include <algorithm>

namespace formats::archive {
namespace {

namespace layout = vdf_layout;

constexpr std::size_t entry_count_offset = 272;
constexpr std::size_t timestamp_offset = 280;
constexpr std::size_t catalogue_offset_offset = 288;
constexpr std::size_t version_offset = 292;

/// A name is too short to show its code page, and must pack into the same bytes again.
std::string decode_name(std::string_view bytes) {
    return decode(trim(until_nul(bytes)), CodePage::cp1252);
}

std::string decode_comment(std::string_view bytes) {
    const std::string_view text = trim(until_nul(bytes));
    return decode(text, detect_code_page(text));
}

/// Entries that share their packed data could unpack to terabytes.
void refuse_bombs(std::vector<Member>& members, std::uint64_t volume_size) {
    std::uint64_t room = volume_size * max_deflate_ratio;
    for (Member& member : members) {
        if (member.size <= room) {
            room -= member.size;
        } else if (member.damage.empty()) {
            member.damage = fmt::format("a volume of {} bytes cannot hold the {} that it claims", volume_size,
                                        member.size);
        }
    }
}

} // namespace

struct VdfArchive::Catalogue {
    std::uint64_t offset = 0;
    std::string bytes;
    std::vector<bool> is_visited;
    /// By entry: how many of the folders that were met but not yet read say that they start there.
    std::vector<std::uint32_t> claims;

    [[nodiscard]] std::array<std::uint32_t, 3> offset_size_and_type(std::size_t index) const {
        return load<std::array<std::uint32_t, 3>>(bytes, (index * layout::entry_size) + layout::name_size);
    }

    /// For each folder among the siblings that start at `first`.
    void add_claims(std::size_t first) {
        for (std::size_t index = first; index < is_visited.size() && !is_visited[index]; ++index) {
            const auto [start, size, type] = offset_size_and_type(index);
            if ((type & layout::is_folder) != 0 && start < claims.size()) {
                ++claims[start];
            }
            if ((type & layout::is_last) != 0) {
                return;
            }
        }
    }
};

bool stays_uncompressed(std::string_view name) {
    return has_word("wav ogg", extension_of(name));
}

VdfArchive::VdfArchive(RandomAccessPtr file) : file_(std::move(file)) {
    const std::string header = file_->read(0, layout::header_size, "VDF header");
    const std::string_view signature =
        std::string_view(header).substr(layout::comment_size, layout::signature.size());
    if (signature != layout::signature) {
        throw Error(
            binary_place(file_->path(), layout::comment_size),
            fmt::format("expected the signature '{}', found {}", layout::signature, in_quotes(signature)));
    }
    const std::size_t comment_size = std::min(header.find(layout::comment_filler), layout::comment_size);
    header_.comment = decode_comment(std::string_view(header).substr(0, comment_size));
    header_.timestamp = load<std::uint32_t>(header, timestamp_offset);
    header_.is_compressed = load<std::uint32_t>(header, version_offset) == layout::compressed;

    const std::uint64_t count = load<std::uint32_t>(header, entry_count_offset);
    Catalogue catalogue;
    catalogue.offset = load<std::uint32_t>(header, catalogue_offset_offset);
    if (catalogue.offset == 0) {
        catalogue.offset = layout::header_size;
    }
    catalogue.bytes = file_->read(catalogue.offset, count * layout::entry_size,
                                  "VDF catalogue of " + counted(count, "entry", "entries"));
    catalogue.is_visited.resize(static_cast<std::size_t>(count));
    catalogue.claims.resize(catalogue.is_visited.size() + 1);
    read_folder(catalogue, 0, "", 0);
    if (header_.is_compressed) {
        refuse_bombs(members_, file_->size());
    }
}

void VdfArchive::read_folder(Catalogue& catalogue, std::size_t first, const std::string& folder,
                             std::size_t depth) {
    catalogue.add_claims(first);
    for (std::size_t index = first; index < catalogue.is_visited.size(); ++index) {
        const std::uint64_t entry_offset = catalogue.offset + (index * layout::entry_size);
        if (catalogue.is_visited[index]) {
            throw Error(binary_place(file_->path(), entry_offset),
                        fmt::format("catalogue entry {} is in two folders, or in itself", index));
        }
        if (depth > max_nesting) {
            throw Error(binary_place(file_->path(), entry_offset),
                        fmt::format("folders are nested more than {} deep", max_nesting));
        }
        catalogue.is_visited[index] = true;

        const auto entry = std::string_view(catalogue.bytes).substr(index * layout::entry_size);
        std::string path = folder + decode_name(entry.substr(0, layout::name_size));
        std::ranges::replace(path, '\\', '/');
        const auto [offset, size, type] = catalogue.offset_size_and_type(index);
        if ((type & layout::is_folder) == 0) {
            add_file(std::move(path), size, {entry_offset, offset});
        } else if (offset > catalogue.is_visited.size()) {
            throw Error(binary_place(file_->path(), entry_offset + layout::name_size),
                        fmt::format("the folder {} starts at catalogue entry {}, but there are only {}",
                                    in_quotes(path), offset, catalogue.is_visited.size()));
        } else {
            ++folder_count_;
            // An empty folder points at the root's entry 0, or at where the next folder starts.
            if (--catalogue.claims[offset] == 0 && offset != 0) {
                read_folder(catalogue, offset, path + '/', depth + 1);
            }
        }
        if ((type & layout::is_last) != 0) {
            return;
        }
    }
}

void VdfArchive::add_file(std::string path, std::uint32_t size, Stored stored) {
    // The packed size is not in the catalogue, so only the start of packed data can be checked here.
    const std::uint32_t extent = header_.is_compressed ? std::min(size, 1U) : size;
    Member member{
        .name = std::move(path), .size = size, .damage = range_damage(*file_, stored.data_offset, extent)};
    if (!by_path_.emplace(member.name, members_.size()).second) {
        member.damage = "an earlier entry has the same path";
    }
    by_bare_name_.emplace(file_name(member.name), members_.size());
    members_.push_back(std::move(member));
    stored_.push_back(stored);
}

std::optional<std::size_t> VdfArchive::find(std::string_view name) const {
    std::string path(name);
    std::ranges::replace(path, '\\', '/');
    for (const auto* names : {&by_path_, &by_bare_name_}) {
        if (const auto found = names->find(path); found != names->end()) {
            return found->second;
        }
    }
    return std::nullopt;
}

bool VdfArchive::is_packed(std::size_t index) const {
    const Member& member = members_[index];
    if (!header_.is_compressed || member.size == 0) {
        return false;
    }
    if (!stays_uncompressed(member.name)) {
        return true;
    }
    // Another packer may compress sound too. Packed data starts with its unpacked size.
    const std::uint64_t offset = stored_[index].data_offset;
    return file_->size() - offset >= sizeof(std::uint32_t) &&
           load<std::uint32_t>(file_->read(offset, sizeof(std::uint32_t), "member")) == member.size;
}

RandomAccessPtr VdfArchive::open(std::size_t index, std::string path) const {
    const Member& member = members_[index];
    if (!member.damage.empty()) {
        throw Error({.file = std::move(path)}, member.damage);
    }
    if (!is_packed(index)) {
        return open_range(std::move(path), file_, member.size == 0 ? 0 : stored_[index].data_offset,
                          member.size);
    }
    if (member.size > max_document_size) {
        throw Error({.file = std::move(path)}, fmt::format("it unpacks to {} bytes, and the limit is {}",
                                                           member.size, max_document_size));
    }
    return open_vdf_blocks(std::move(path), file_, stored_[index].data_offset, member.size);
}

Place VdfArchive::entry_place(std::size_t index) const {
    return binary_place(file_->path(), stored_[index].entry_offset);
}

std::string VdfArchive::unpacking_damage(std::size_t index) const {
    const Member& member = members_[index];
    if (!member.damage.empty()) {
        return member.damage;
    }
    if (!is_packed(index)) {
        return range_damage(*file_, stored_[index].data_offset, member.size);
    }
    try {
        Sink nowhere([](std::string_view /*bytes*/) {});
        copy_all(*open(index, member.name), nowhere);
    } catch (const Error& error) {
        return error.message();
    }
    return {};
}

} // namespace formats::archive
