#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// Blowfish and SHA-1 are defined on big-endian words.
namespace formats::archive {

inline std::uint32_t load_big_endian(std::string_view bytes, std::size_t offset) {
    std::uint32_t word = 0;
    for (std::size_t index = 0; index < 4; ++index) {
        word = (word << 8U) | static_cast<unsigned char>(bytes[offset + index]);
    }
    return word;
}

inline void append_big_endian(std::string& bytes, std::uint32_t word) {
    for (const unsigned shift : {24U, 16U, 8U, 0U}) {
        bytes.push_back(static_cast<char>(word >> shift));
    }
}

} // namespace formats::archive
