#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace formats::archive {

class Sha1 {
public:
    static constexpr std::size_t digest_size = 20;

    void add(std::string_view bytes);
    /// The digest, as bytes. Nothing can be added afterwards.
    std::string finish();

private:
    void add_block(std::string_view block);

    std::array<std::uint32_t, 5> state_{0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476, 0xC3D2E1F0};
    std::string pending_;
    std::uint64_t byte_count_ = 0;
};

} // namespace formats::archive
