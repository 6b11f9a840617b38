#pragma once

#include "base/io/source.hpp"

#include <cstddef>
#include <memory>

namespace formats {

/// A vector instruction that starts inside a file's bytes may read this far beyond them.
inline constexpr std::size_t file_buffer_padding = 64;

/// Memory that a file of this size is about to be read into; null when there is not enough.
std::shared_ptr<char[]> make_file_buffer(std::size_t size);

/// Whether the bytes lie in such a buffer, and so have its padding after them.
bool is_padded(const Source& source);

} // namespace formats
