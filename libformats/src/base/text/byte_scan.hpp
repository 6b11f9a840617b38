#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#endif

// For loops over millions of short lines and keys, where calling memchr or memcmp costs more than the work.
namespace formats {

inline constexpr std::size_t scan_width = 16;

/// Bit `i` is set where `bytes[i]` is the wanted one. Reads `scan_width` bytes.
inline unsigned match_bits(const char* bytes, char wanted) {
#if defined(__SSE2__) || defined(_M_X64)
    const __m128i block = _mm_loadu_si128(reinterpret_cast<const __m128i*>(bytes));
    return static_cast<unsigned>(_mm_movemask_epi8(_mm_cmpeq_epi8(block, _mm_set1_epi8(wanted))));
#else
    unsigned bits = 0;
    for (std::size_t i = 0; i < scan_width; ++i) {
        bits |= static_cast<unsigned>(bytes[i] == wanted) << i;
    }
    return bits;
#endif
}

/// The first offset from `start` to before `end` that holds the byte, or else `end`. It is quickest
/// when `bytes` goes on after `end`.
inline std::size_t find_byte(std::string_view bytes, std::size_t start, std::size_t end, char wanted) {
    for (; start < end && start + scan_width <= bytes.size(); start += scan_width) {
        if (const unsigned bits = match_bits(bytes.data() + start, wanted); bits != 0) {
            return std::min(start + std::countr_zero(bits), end);
        }
    }
    while (start < end && bytes[start] != wanted) {
        ++start;
    }
    return std::min(start, end);
}

inline std::size_t count_byte(std::string_view bytes, char wanted) {
    // A fixed length and a sum that fits a byte are what compilers turn into vector instructions.
    constexpr std::size_t run = 128;
    std::size_t count = 0;
    for (; bytes.size() >= run; bytes.remove_prefix(run)) {
        std::uint8_t in_run = 0;
        for (std::size_t i = 0; i < run; ++i) {
            in_run = static_cast<std::uint8_t>(in_run + (bytes[i] == wanted ? 1 : 0));
        }
        count += in_run;
    }
    return count + static_cast<std::size_t>(std::ranges::count(bytes, wanted));
}

/// A word with this byte in each of its places.
constexpr std::uint64_t in_each_byte(std::uint8_t byte) {
    return byte * std::uint64_t{0x0101010101010101};
}

/// Whether `mark` sets the top bit of any byte. It gets the text eight bytes at a time, some of them twice.
template <class Mark> bool has_marked_byte(std::string_view text, Mark mark) {
    const auto read = [&](std::size_t offset, std::size_t width) {
        std::uint64_t word = 0;
        std::memcpy(&word, text.data() + offset, width);
        return word;
    };
    std::uint64_t marks = 0;
    if (text.size() >= 8) {
        marks = mark(read(text.size() - 8, 8));
        for (std::size_t offset = 0; offset + 8 < text.size(); offset += 8) {
            marks |= mark(read(offset, 8));
        }
    } else if (text.size() >= 4) {
        marks = mark(read(0, 4) | (read(text.size() - 4, 4) << 32));
    } else {
        for (const char byte : text) {
            marks |= mark(in_each_byte(static_cast<std::uint8_t>(byte)));
        }
    }
    return (marks & in_each_byte(0x80)) != 0;
}

/// `a == b`, for texts as short as keys.
[[gnu::always_inline]] inline bool same_bytes(std::string_view a, std::string_view b) {
    if (a.size() != b.size()) {
        return false;
    }
    const auto same_ends = [&](std::size_t width) {
        const std::size_t last = a.size() - width;
        return std::memcmp(a.data(), b.data(), width) == 0 &&
               std::memcmp(a.data() + last, b.data() + last, width) == 0;
    };
    if (a.size() < 4 || a.size() > 32) {
        return a == b;
    }
    if (a.size() <= 8) {
        return same_ends(4);
    }
    return a.size() <= 16 ? same_ends(8) : same_ends(16);
}

} // namespace formats
