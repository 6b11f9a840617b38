#pragma once

#include "base/text/text.hpp"
#include "codecs/archive/container.hpp"

#include <unordered_map>

namespace formats::archive {

// The layout of a VDF, for reading and for packing.
namespace vdf_layout {
inline constexpr std::size_t comment_size = 256;
inline constexpr char comment_filler = '\x1A';
inline constexpr std::string_view signature = "PSVDSC_V2.00";
inline constexpr std::string_view signature_end = "\n\r\n\r";
inline constexpr std::size_t header_size = 296;
inline constexpr std::size_t name_size = 64;
inline constexpr std::size_t entry_size = 80;
inline constexpr std::uint32_t plain = 0x50;
inline constexpr std::uint32_t compressed = 0xA0;
inline constexpr std::uint32_t is_folder = 1U << 31U;
inline constexpr std::uint32_t is_last = 1U << 30U;
} // namespace vdf_layout

struct VdfHeader {
    std::string comment;         ///< UTF-8.
    std::uint32_t timestamp = 0; ///< A DOS time. Of two volumes with one file, the game uses the later.
    bool is_compressed = false;
};

/// Sound is streamed from the volume, so Union stores it as it is even in a compressed one.
bool stays_uncompressed(std::string_view name);

/// A Gothic volume: `.vdf` or `.mod`.
class VdfArchive : public Container {
public:
    /// Throws an Error when the header or the catalogue cannot be read.
    explicit VdfArchive(RandomAccessPtr file);

    [[nodiscard]] const std::vector<Member>& members() const override { return members_; }
    /// By its path, or as the game does by its bare name in any folder.
    [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const override;
    [[nodiscard]] RandomAccessPtr open(std::size_t index, std::string path) const override;

    [[nodiscard]] const VdfHeader& header() const { return header_; }
    [[nodiscard]] std::size_t folder_count() const { return folder_count_; }
    [[nodiscard]] Place entry_place(std::size_t index) const;
    /// Unpacks a member without keeping it, and says why that fails; empty when it does not.
    [[nodiscard]] std::string unpacking_damage(std::size_t index) const;

private:
    struct Catalogue;
    struct Stored {
        std::uint64_t entry_offset = 0;
        std::uint32_t data_offset = 0;
    };

    void read_folder(Catalogue& catalogue, std::size_t first, const std::string& folder, std::size_t depth);
    void add_file(std::string path, std::uint32_t size, Stored stored);
    [[nodiscard]] bool is_packed(std::size_t index) const;

    RandomAccessPtr file_;
    VdfHeader header_;
    std::size_t folder_count_ = 0;
    std::vector<Member> members_;
    std::vector<Stored> stored_;
    std::unordered_map<std::string, std::size_t, AnyCase, AnyCase> by_path_;
    std::unordered_map<std::string, std::size_t, AnyCase, AnyCase> by_bare_name_;
};

} // namespace formats::archive
