#pragma once

#include "base/io/sink.hpp"
#include "base/io/source.hpp"

#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>

namespace formats {

static_assert(std::endian::native == std::endian::little, "game data is read as it lies in memory");

/// A little-endian number at an offset that the caller has checked.
template <class T> T load(std::string_view bytes, std::size_t offset = 0) {
    T value;
    std::memcpy(&value, bytes.data() + offset, sizeof value);
    return value;
}

/// Writes a little-endian number. Name the width: `store<std::uint16_t>(out, count)`.
template <class T> void store(Sink& out, std::type_identity_t<T> value) {
    std::memcpy(out.reserve(sizeof value), &value, sizeof value);
    out.commit(sizeof value);
}

/// Reads binary data. Every read names its field and throws an Error rather than run off the end.
class ByteReader {
public:
    /// The source must outlive the reader.
    explicit ByteReader(const Source& source) : path_(source.path), bytes_(source.bytes) {}

    template <class T> T read(std::string_view what) { return load<T>(take(sizeof(T), what)); }

    std::string_view take(std::uint64_t count, std::string_view what) {
        if (count > remaining()) {
            fail_cut_short(count, what);
        }
        const std::string_view taken(bytes_.data() + offset_, static_cast<std::size_t>(count));
        offset_ += taken.size();
        return taken;
    }

    /// A u32 count. Fails unless that many items of at least `item_size` bytes can still fit.
    std::uint32_t count(std::string_view what, std::uint64_t item_size);
    void seek(std::uint64_t offset, std::string_view what);

    [[nodiscard]] std::size_t offset() const { return offset_; }
    [[nodiscard]] std::size_t remaining() const { return bytes_.size() - offset_; }
    [[noreturn]] void fail(std::uint64_t offset, std::string message) const;

private:
    [[noreturn]] void fail_cut_short(std::uint64_t count, std::string_view what) const;

    std::string_view path_;
    std::string_view bytes_;
    std::size_t offset_ = 0;
};

/// A fixed-width name up to its first NUL.
inline std::string_view until_nul(std::string_view bytes) {
    return bytes.substr(0, bytes.find('\0'));
}

/// Lower case, two digits a byte.
std::string to_hex(std::string_view bytes);
std::optional<std::string> from_hex(std::string_view text);

void write_base64(Sink& out, std::string_view bytes);
std::optional<std::string> from_base64(std::string_view text);

} // namespace formats
