#include "base/io/large_pages.hpp"
#include "base/text/byte_scan.hpp"
#include "base/text/text.hpp"
#include "base/text/utf8.hpp"
#include "codecs/zengin/packed_vob.hpp"
#include "codecs/zengin/read/readers.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace formats::zengin {
namespace {

constexpr std::size_t mesh_prefix_size = 8;

/// The size of a mesh by its chunks, since some tools write a wrong one before it; 0 if they break off.
std::size_t size_by_chunks(std::string_view mesh) {
    constexpr std::size_t chunk_head_size = 6;
    constexpr std::uint16_t last_chunk = 0xC0FF;
    std::uint64_t offset = mesh_prefix_size;
    while (offset + chunk_head_size <= mesh.size()) {
        const auto id = load<std::uint16_t>(mesh, offset);
        offset += chunk_head_size + std::uint64_t{load<std::uint32_t>(mesh, offset + sizeof id)};
        if (id == last_chunk && offset <= mesh.size()) {
            return offset;
        }
    }
    return 0;
}

/// Finds definitions by index. Most have their position for an index, and need no table.
class DefinitionIndex {
public:
    explicit DefinitionIndex(const Document& document) : document_(document) {}

    /// The latest definition so far; 0 when there is none.
    [[nodiscard]] std::uint32_t find(std::uint32_t index) const {
        const auto& definitions = document_.definitions;
        const bool is_in_place =
            index < definitions.size() && document_.objects[definitions[index]].index == index;
        const auto odd = out_of_place_.find(index);
        return std::max(is_in_place ? definitions[index] : 0, odd == out_of_place_.end() ? 0 : odd->second);
    }

    void add(std::uint32_t index, std::uint32_t number) {
        if (index != document_.definitions.size()) {
            out_of_place_[index] = number;
        }
    }

private:
    const Document& document_;
    std::unordered_map<std::uint32_t, std::uint32_t> out_of_place_;
};

} // namespace

DocumentBuilder::DocumentBuilder(const Source& source, const ParsedHeader& header, const Layouts& layouts,
                                 std::size_t bytes_per_slot)
    : source_(source), layouts_(layouts), open_{0} {
    constexpr std::size_t slots_per_object = 4;
    constexpr std::size_t max_reserved = std::size_t{1} << 22;
    const std::size_t slots = std::min(source.bytes.size() / bytes_per_slot, max_reserved);
    document_.header = header;
    document_.stated_count = static_cast<std::uint32_t>(leading_integer(header.count_text).value);
    document_.layout_keys = opaque_key;
    reserve_large(document_.slots, slots);
    reserve_large(document_.objects, slots / slots_per_object);
    document_.objects.emplace_back();
    if (source.bytes.starts_with(utf8_bom)) {
        add_oddity(ReadFault::Kind::byte_order_mark, source.bytes.substr(0, utf8_bom.size()));
    }
}

void DocumentBuilder::fail(std::size_t offset, std::string message) const {
    const bool is_text = document_.header.header.encoding == Encoding::ascii;
    throw Error(is_text ? text_place(source_, offset) : binary_place(source_.path, offset),
                std::move(message));
}

std::uint32_t DocumentBuilder::innermost_offset() {
    return document_.slots[innermost().first_slot - 1].offset;
}

void DocumentBuilder::add_opaque(std::string_view bytes) {
    add_value(0, opaque_key.size(), Type::opaque, bytes);
}

std::size_t DocumentBuilder::add_mesh(std::size_t offset, bool (*is_end)(std::string_view rest)) {
    constexpr std::string_view fix = "A text editor or Git's line-end conversion damages a compiled world: "
                                     "restore it, and mark it '-text' in .gitattributes";
    const std::string_view rest = source_.bytes.substr(offset);
    if (rest.starts_with("  \x09\x02") || rest.starts_with("  \x09\x04")) {
        fail(offset, fmt::format("the zero bytes of the compiled mesh have become blanks. {}", fix));
    }
    // Every mesh version has 0 in its low word, and no entry starts so.
    if (rest.size() < mesh_prefix_size || load<std::uint16_t>(rest) != 0) {
        return 0;
    }
    const std::uint64_t stated =
        mesh_prefix_size + std::uint64_t{load<std::uint32_t>(rest, sizeof(std::uint32_t))};
    const std::size_t size =
        stated <= rest.size() && is_end(rest.substr(stated)) ? stated : size_by_chunks(rest);
    if (size != 0 && is_end(rest.substr(size))) {
        add_opaque(rest.substr(0, size));
        return size;
    }
    if (stated > rest.size()) {
        fail(offset, fmt::format("the compiled mesh is cut short: expected {} bytes, found {}. {}", stated,
                                 rest.size(), fix));
    }
    fail(offset, fmt::format("expected '[]' after the {} bytes of the compiled mesh. {}", stated, fix));
}

void DocumentBuilder::add_oddity(ReadFault::Kind kind, std::string_view part) {
    document_.read_faults.push_back(
        {kind, offset_of(part), static_cast<std::uint32_t>(part.size()), open_.back()});
}

const ClassLayout* DocumentBuilder::layout_of(std::string_view chain) {
    auto& [recent, layout] = recent_chains_[chain.size() % recent_chains_.size()];
    if (!same_bytes(recent, chain)) {
        recent = chain;
        layout = layouts_.nearest(chain);
    }
    return layout;
}

void DocumentBuilder::open(std::size_t offset, const ObjectHead& head) {
    if (depth() >= max_nesting) {
        fail(offset, fmt::format("objects are nested more than {} deep", max_nesting));
    }
    if (std::max(head.name.size(), head.chain.size()) > std::numeric_limits<std::uint16_t>::max()) {
        fail(offset, "expected an object's name and class, found more than 65535 bytes");
    }
    const auto number = static_cast<std::uint32_t>(document_.objects.size());
    document_.slots.emplace_back() = {offset_of(head.name), static_cast<std::uint32_t>(offset), number,
                                      static_cast<std::uint16_t>(head.name.size()), Type::object};
    ObjectSlot& object = document_.objects.emplace_back();
    object.first_slot = static_cast<std::uint32_t>(document_.slots.size());
    object.chain_offset = offset_of(head.chain);
    object.chain_size = static_cast<std::uint16_t>(head.chain.size());
    object.index = head.index;
    object.version = head.version;
    open_.push_back(number);

    const bool is_binary = document_.header.header.encoding == Encoding::binary;
    if (is_binary ? head.chain == reference_class : is_reference_class(head.chain)) {
        object.kind = ObjectKind::reference;
    } else if (head.chain.empty() || head.chain == no_name) {
        // Only BINARY tells a section from a null. Elsewhere a null becomes one by having content.
        const bool is_usual_null = head.name == "visual" || head.name == "ai";
        object.layout =
            is_usual_null || (is_binary && !head.chain.empty()) ? nullptr : layouts_.section(head.name);
        object.kind = head.chain.empty() || object.layout != nullptr ? ObjectKind::section : ObjectKind::null;
    } else {
        object.kind = ObjectKind::definition;
        object.layout = layout_of(head.chain);
    }
}

ObjectHead DocumentBuilder::open(std::string_view head_text) {
    const std::uint32_t offset = offset_of(head_text);
    const auto parsed = parse_head(head_text);
    if (!parsed) {
        fail(offset, fmt::format("expected '[name class version index]', found {}", in_quotes(head_text)));
    }
    open(offset, parsed->head);
    if (!parsed->is_regular) {
        document_.quirks[offset].spelling = head_text;
        const std::string_view chain = parsed->head.chain;
        if (chain != reference_class && is_reference_class(chain) &&
            !std::exchange(has_unicode_reference_, true)) {
            add_oddity(ReadFault::Kind::unicode_reference, chain);
        }
    }
    return parsed->head;
}

bool DocumentBuilder::is_packed(const ObjectSlot& object) const {
    if (object.end_slot < object.first_slot + 2 || document_.slots[object.first_slot + 1].type != Type::raw) {
        return false;
    }
    const Encoding encoding = document_.header.header.encoding;
    const char* keys = encoding == Encoding::binary ? document_.layout_keys.data() : source_.bytes.data();
    const auto key_of = [&](const Slot& slot) {
        return std::string_view(keys + slot.key_offset, slot.key_size);
    };
    const auto datum_of = [&](const Slot& slot) {
        return StoredValue{source_.bytes.substr(slot.offset, slot.size), slot.type,
                           encoding == Encoding::ascii ? Form::text : Form::binary};
    };
    const Slot& pack = document_.slots[object.first_slot];
    const Slot& data = document_.slots[object.first_slot + 1];
    return pack.type == Type::integer && key_of(pack) == pack_key && key_of(data) == packed_data_key &&
           datum_of(pack).integer() != 0 && game_of_packed(datum_of(data)).has_value();
}

void DocumentBuilder::close() {
    ObjectSlot& object = innermost();
    object.end_slot = static_cast<std::uint32_t>(document_.slots.size());
    if (object.kind == ObjectKind::definition) {
        object.is_packed = is_packed(object);
    } else if (object.kind == ObjectKind::null && object.end_slot != object.first_slot &&
               document_.header.header.encoding != Encoding::binary) {
        object.kind = ObjectKind::section;
    }
    open_.pop_back();
}

DocumentBuilder::Mark DocumentBuilder::mark() const {
    return {document_.slots.size(), document_.objects.size(), document_.read_faults.size()};
}

void DocumentBuilder::roll_back(const Mark& mark) {
    document_.slots.resize(mark.slots);
    document_.objects.resize(mark.objects);
    document_.read_faults.resize(mark.read_faults);
}

void DocumentBuilder::resolve_references() {
    DefinitionIndex index(document_);
    // Before version 1, objects were not numbered.
    const bool is_numbered = document_.header.header.version != 0;
    for (std::uint32_t number = 1; number < document_.objects.size(); ++number) {
        ObjectSlot& object = document_.objects[number];
        const auto note = [&](ReadFault::Kind kind) {
            document_.read_faults.push_back({kind, document_.slots[object.first_slot - 1].offset, 0, number});
        };
        object.target = object.kind == ObjectKind::null ? 0 : number;
        if (object.kind == ObjectKind::reference) {
            object.target = index.find(object.index);
            if (object.target == 0) {
                note(ReadFault::Kind::dangling_reference);
            }
        } else if (object.kind == ObjectKind::definition) {
            if (is_numbered && index.find(object.index) != 0) {
                note(ReadFault::Kind::duplicate_index);
            }
            index.add(object.index, number);
            document_.definitions.push_back(number);
        }
    }
}

Document DocumentBuilder::finish(std::size_t end) {
    if (depth() != 0) {
        const ObjectSlot& object = innermost();
        const Slot& own = document_.slots[object.first_slot - 1];
        const std::string_view what =
            object.kind == ObjectKind::definition
                ? first_of_chain(source_.bytes.substr(object.chain_offset, object.chain_size))
                : source_.bytes.substr(own.key_offset, own.key_size);
        fail(end,
             fmt::format(
                 "the file is cut short or lacks a '[]': expected the end of {}, found the end of the data",
                 in_quotes(what)));
    }
    if (document_.slots.empty() && document_.stated_count != 0) {
        fail(end, fmt::format("the file is cut short: expected {}, found none",
                              counted(document_.stated_count, "object")));
    }
    document_.objects[0].end_slot = static_cast<std::uint32_t>(document_.slots.size());
    resolve_references();
    return std::move(document_);
}

} // namespace formats::zengin
