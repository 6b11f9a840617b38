#include "base/text/text.hpp"
#include "codecs/zengin/read/readers.hpp"

namespace formats::zengin {
namespace {

constexpr auto types_by_tag = [] {
    std::array<Type, 256> types{};
    types.fill(Type::opaque);
    for (std::size_t type = 0; type < value_tags.size(); ++type) {
        types[value_tags[type]] = static_cast<Type>(type);
    }
    return types;
}();

bool starts_with_end_string(std::string_view rest) {
    using namespace std::string_view_literals;
    return rest.starts_with("\x01\x02\x00[]"sv);
}

class BinSafeReader {
public:
    BinSafeReader(const Source& source, const ParsedHeader& header, const Layouts& layouts)
        : body_(source), in_(body_), builder_(body_, header, layouts, typical_entry_size) {
        in_.seek(header.text.size(), "the header");
    }

    Document read() {
        Document& document = builder_.document();
        document.stated_version = in_.read<std::uint32_t>("BIN_SAFE version");
        document.stated_count = in_.read<std::uint32_t>("object count");
        read_keys();
        while (in_.remaining() != 0) {
            read_entry();
        }
        return builder_.finish(in_.offset());
    }

private:
    static constexpr std::size_t typical_entry_size = 12;

    /// Also ends the body where the table starts.
    void read_keys() {
        const std::size_t field = in_.offset();
        const auto table_start = in_.read<std::uint32_t>("key table offset");
        const std::size_t body_start = in_.offset();
        if (table_start < body_start || table_start > body_.bytes.size()) {
            in_.fail(field,
                     fmt::format("the file is cut short or damaged: expected its key table at byte {}, "
                                 "but it has {} bytes",
                                 table_start, body_.bytes.size()));
        }
        in_.seek(table_start, "the key table");
        Document& document = builder_.document();
        document.key_table = read_key_table(in_);
        document.tail = body_.bytes.substr(in_.offset());
        if (!document.tail.empty()) {
            builder_.add_oddity(ReadFault::Kind::trailing_bytes, document.tail);
        }
        body_.bytes = body_.bytes.substr(0, table_start);
        in_ = ByteReader(body_);
        in_.seek(body_start, "the first entry");
    }

    void read_entry() {
        const std::size_t start = in_.offset();
        const auto tag = in_.read<std::uint8_t>("tag");
        if (tag == key_tag) {
            read_value(start);
        } else if (types_by_tag[tag] == Type::string) {
            read_bracket(in_.take(in_.read<std::uint16_t>("length"), "object head"));
        } else {
            in_.fail(start, fmt::format("expected a key or an object, found tag 0x{:02x}", tag));
        }
    }

    void read_value(std::size_t start) {
        const auto& keys = builder_.document().key_table.keys;
        const auto number = in_.read<std::uint32_t>("key number");
        if (number >= keys.size()) {
            in_.fail(start, fmt::format("expected a key number below {}, found {}", keys.size(), number));
        }
        const std::string_view key = keys[number];
        const auto tag = in_.read<std::uint8_t>("tag");
        const Type type = types_by_tag[tag];
        if (type == Type::opaque) {
            in_.fail(in_.offset() - 1,
                     fmt::format("expected the type of {}, found tag 0x{:02x}", in_quotes(key), tag));
        }
        const std::size_t size = value_sizes[static_cast<std::size_t>(type)];
        const std::string_view value =
            in_.take(size != 0 ? size : in_.read<std::uint16_t>("length"), "value");
        builder_.add_value(builder_.offset_of(key), key.size(), type, value);
    }

    void read_bracket(std::string_view token) {
        if (token != object_end) {
            if (builder_.open(token).name == mesh_section) {
                in_.take(builder_.add_mesh(in_.offset(), starts_with_end_string), "mesh");
            }
        } else if (builder_.depth() == 0) {
            in_.fail(builder_.offset_of(token), "expected an entry, found a '[]' that closes no object");
        } else {
            builder_.close();
        }
    }

    Source body_;
    ByteReader in_;
    DocumentBuilder builder_;
};

} // namespace

Document read_bin_safe(const Source& source, const ParsedHeader& header, const Layouts& layouts) {
    return BinSafeReader(source, header, layouts).read();
}

} // namespace formats::zengin
