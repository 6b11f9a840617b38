#pragma once

#include "base/io/bytes.hpp"
#include "base/io/sink.hpp"

#include <cstdint>
#include <initializer_list>
#include <string>

namespace testing {

/// The numbers as a file stores them in 32 bits, signed or not.
inline std::string words(std::initializer_list<std::int64_t> numbers) {
    formats::Sink out;
    for (const std::int64_t number : numbers) {
        formats::store<std::uint32_t>(out, static_cast<std::uint32_t>(number));
    }
    return out.take();
}

} // namespace testing
