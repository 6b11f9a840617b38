#include "base/text/byte_scan.hpp"
#include "base/text/text.hpp"
#include "codecs/zengin/binary.hpp"
#include "codecs/zengin/packed_vob.hpp"
#include "codecs/zengin/read/readers.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <utility>

// BINARY has no keys or types, so an object is read by its layout. One that does not end exactly
// where it should is kept as opaque bytes.
namespace formats::zengin {
namespace {

struct BinaryHead {
    ObjectHead head;
    std::size_t content = 0;
    std::uint64_t end = 0;
};

/// What is left to walk of a layout, given the dialect and the flags of a packed VOB.
struct Plan {
    ClassLayout layout;
    bool shows_game = false;
};

bool is_stored_when_packed(const FieldLayout& field, std::uint8_t flags) {
    if (const auto flag = packed_condition(field.condition, flags)) {
        return *flag != 0;
    }
    return !field.is_packed || std::ranges::any_of(packed_fields, [&](const PackedField& packed) {
        return packed.storage == PackedField::Storage::after && packed.type == field.type &&
               packed.key == field.name && ((flags >> packed.shift) & 1) != 0;
    });
}

/// The position in the file, and the steps that any object's reading is made of. A step that does
/// not fit before `end` returns false.
class BinaryReader {
public:
    BinaryReader(const Source& source, const ParsedHeader& header, const Layouts& layouts, Game game)
        : bytes_(source.bytes), dialect_{game, Encoding::binary, header.header.is_save},
          builder_(source, header, layouts, typical_entry_size), key_offsets_(layouts.field_count()),
          offset_(header.text.size()) {}

    Document read();

    [[nodiscard]] std::size_t offset() const { return offset_; }
    /// The latest whole number with this key in the open object. `.flags` is in its latest nested object.
    std::int32_t number(std::string_view key);
    [[nodiscard]] std::optional<BinaryHead> head_at(std::size_t offset, std::size_t end) const;

    bool read_field(const FieldLayout& field, std::uint32_t row, std::uint64_t raw_size, std::size_t end);
    bool read_packed_data(std::size_t end);
    bool read_object(std::size_t end);
    bool read_rest(std::size_t end);

private:
    static constexpr std::size_t typical_entry_size = 8;

    bool read_value(std::uint32_t key_offset, std::size_t key_size, Type type, std::uint64_t raw_size,
                    std::size_t end);
    bool read_named(std::string_view key, Type type, std::size_t end);
    std::uint32_t add_key(std::string_view key);
    [[nodiscard]] std::optional<std::uint8_t> packed_flags_ahead(std::size_t end) const;
    const Plan& plan_for(const ClassLayout& layout, std::optional<std::uint8_t> packed_flags);
    bool read_content(const BinaryHead& object);
    bool read_vob_tree(std::size_t end);
    [[nodiscard]] bool is_named_material(std::size_t offset) const;

    std::string_view bytes_;
    Dialect dialect_;
    DocumentBuilder builder_;
    std::vector<std::uint32_t> key_offsets_; ///< By the serial of a field; 0 until it is used.
    std::uint32_t packed_key_offset_ = 0;
    /// By depth: the slots of the whole numbers in the latest object.
    std::array<std::vector<std::uint32_t>, max_nesting + 2> numbers_;
    std::map<std::pair<const ClassLayout*, int>, Plan> plans_; ///< By layout and flags; -1 when not packed.
    std::int64_t misfit_lead_ = 0; ///< Objects that speak against this game, less those that speak for it.
    std::size_t offset_;
};

/// Reads one object's content.
class ContentReader final : public LayoutVisitor {
public:
    ContentReader(BinaryReader& reader, std::size_t end, std::optional<std::uint8_t> packed_flags)
        : reader_(reader), end_(end), packed_flags_(packed_flags.value_or(0)),
          awaits_data_(packed_flags.has_value()) {}

private:
    std::int32_t number(std::string_view key) override {
        const auto flag = packed_condition(key, packed_flags_);
        return flag ? *flag : reader_.number(key);
    }

    bool visit(const FieldLayout& field, std::uint32_t row) override {
        if (field.type == Type::object) {
            return visit_object(field);
        }
        if (field.type == Type::opaque) {
            return reader_.read_rest(end_);
        }
        if (field.is_optional) {
            return true;
        }
        const std::uint64_t rows = field.rows.empty() ? 1 : static_cast<std::uint32_t>(number(field.rows));
        return reader_.read_field(field, row, rows * field.size, end_) &&
               (!std::exchange(awaits_data_, false) || reader_.read_packed_data(end_));
    }

    bool visit_object(const FieldLayout& field) {
        if (field.is_optional) {
            const auto next = reader_.head_at(reader_.offset(), end_);
            if (!next || next->head.name != field.name) {
                return true;
            }
        }
        return reader_.read_object(end_);
    }

    BinaryReader& reader_;
    std::size_t end_;
    std::uint8_t packed_flags_;
    bool awaits_data_; ///< A packed VOB's `dataRaw` comes after its first field.
};

std::int32_t BinaryReader::number(std::string_view key) {
    const Document& document = builder_.document();
    const std::size_t below = key.starts_with('.') ? 1 : 0;
    key.remove_prefix(below);
    const std::vector<std::uint32_t>& numbers = numbers_[builder_.depth() + below];
    for (const std::uint32_t latest : numbers | std::views::reverse) {
        const Slot& slot = document.slots[latest];
        if (same_bytes({document.layout_keys.data() + slot.key_offset, slot.key_size}, key)) {
            return StoredValue{bytes_.substr(slot.offset, slot.size), slot.type, Form::binary}.integer();
        }
    }
    return 0;
}

std::optional<BinaryHead> BinaryReader::head_at(std::size_t offset, std::size_t end) const {
    constexpr std::size_t numbers_size = 10;
    constexpr std::size_t max_names_size = 1024;
    if (offset + numbers_size > end) {
        return std::nullopt;
    }
    BinaryHead object;
    object.end = offset + std::uint64_t{load<std::uint32_t>(bytes_, offset)};
    object.head.version = load<std::uint16_t>(bytes_, offset + sizeof(std::uint32_t));
    object.head.index = load<std::uint32_t>(bytes_, offset + sizeof(std::uint32_t) + sizeof(std::uint16_t));
    std::string_view names =
        bytes_.substr(offset + numbers_size, std::min(end - offset - numbers_size, max_names_size));
    for (std::string_view* name : {&object.head.name, &object.head.chain}) {
        *name = names.substr(0, find_byte(names, 0, names.size(), '\0'));
        if (name->size() == names.size()) {
            return std::nullopt;
        }
        names.remove_prefix(name->size() + 1);
    }
    object.content = builder_.offset_of(names);
    return object.content <= object.end && !object.head.name.empty() ? std::optional(object) : std::nullopt;
}

std::uint32_t BinaryReader::add_key(std::string_view key) {
    std::string& keys = builder_.document().layout_keys;
    keys += key;
    return static_cast<std::uint32_t>(keys.size() - key.size());
}

bool BinaryReader::read_value(std::uint32_t key_offset, std::size_t key_size, Type type,
                              std::uint64_t raw_size, std::size_t end) {
    const std::string_view rest = bytes_.substr(offset_, end - offset_);
    const bool is_string = type == Type::string;
    const std::uint64_t fixed_size = binary_size(type) != 0 ? binary_size(type) : raw_size;
    const std::uint64_t size = is_string ? find_byte(bytes_, offset_, end, '\0') - offset_ : fixed_size;
    const std::uint64_t taken = is_string ? size + 1 : size;
    if (taken > rest.size()) {
        return false;
    }
    if (is_whole_number(type)) {
        numbers_[builder_.depth()].push_back(static_cast<std::uint32_t>(builder_.document().slots.size()));
    }
    builder_.add_value(key_offset, key_size, type, rest.substr(0, size));
    offset_ += taken;
    return true;
}

bool BinaryReader::read_named(std::string_view key, Type type, std::size_t end) {
    return read_value(add_key(key), key.size(), type, 0, end);
}

bool BinaryReader::read_field(const FieldLayout& field, std::uint32_t row, std::uint64_t raw_size,
                              std::size_t end) {
    if (field.is_numbered) {
        const std::string key = field.name + std::to_string(row);
        return read_value(add_key(key), key.size(), field.type, raw_size, end);
    }
    std::uint32_t& key_offset = key_offsets_[field.serial];
    if (key_offset == 0) {
        key_offset = add_key(field.name);
    }
    return read_value(key_offset, field.name.size(), field.type, raw_size, end);
}

bool BinaryReader::read_packed_data(std::size_t end) {
    if (packed_key_offset_ == 0) {
        packed_key_offset_ = add_key(packed_data_key);
    }
    return read_value(packed_key_offset_, packed_data_key.size(), Type::raw, packed_size(dialect_.game), end);
}

bool BinaryReader::read_rest(std::size_t end) {
    if (offset_ < end) {
        builder_.add_opaque(bytes_.substr(offset_, end - offset_));
    }
    offset_ = end;
    return true;
}

bool BinaryReader::read_vob_tree(std::size_t end) {
    for (std::uint32_t number = 0; read_named("childs" + std::to_string(number), Type::integer, end);
         ++number) {
        if (offset_ == end || !read_object(end)) {
            return offset_ == end;
        }
    }
    return false;
}

/// At the start of a VOB's content; none unless its `pack` is set.
std::optional<std::uint8_t> BinaryReader::packed_flags_ahead(std::size_t end) const {
    const std::size_t data = offset_ + sizeof(std::int32_t);
    if (data > end || load<std::int32_t>(bytes_, offset_) == 0) {
        return std::nullopt;
    }
    // Data that is cut short fails when it is read.
    return data + packed_flags_offset < end ? load<std::uint8_t>(bytes_, data + packed_flags_offset)
                                            : std::uint8_t{0};
}

const Plan& BinaryReader::plan_for(const ClassLayout& layout, std::optional<std::uint8_t> packed_flags) {
    const auto [known, is_new] = plans_.try_emplace({&layout, packed_flags ? int{*packed_flags} : -1});
    Plan& plan = known->second;
    if (!is_new) {
        return plan;
    }
    for (const FieldLayout* field : layout.fields) {
        plan.shows_game = plan.shows_game || field->game;
        // The walk needs each repeated group whole, and the field that ends it.
        const bool ends_group = !plan.layout.fields.empty() && !plan.layout.fields.back()->count.empty();
        if (!field->count.empty() || ends_group ||
            (field->is_in(dialect_) && (!packed_flags || is_stored_when_packed(*field, *packed_flags)))) {
            plan.layout.fields.push_back(field);
        }
    }
    return plan;
}

bool BinaryReader::read_content(const BinaryHead& object) {
    const ObjectSlot stored = builder_.innermost();
    const auto end = static_cast<std::size_t>(object.end);
    if (stored.kind == ObjectKind::section && object.head.name == vob_tree_section) {
        return read_vob_tree(end);
    }
    if (stored.layout == nullptr) {
        return true;
    }
    const auto flags = stored.layout->is_vob ? packed_flags_ahead(end) : std::nullopt;
    const Plan& plan = plan_for(*stored.layout, flags);
    const bool fits = ContentReader(*this, end, flags).walk(plan.layout, dialect_) && offset_ == end;
    if (plan.shows_game) {
        builder_.document().game = dialect_.game;
        misfit_lead_ += fits ? -1 : first_of_chain(object.head.chain) == stored.layout->name ? 1 : 0;
    }
    return fits;
}

bool BinaryReader::read_object(std::size_t end) {
    const auto object = head_at(offset_, end);
    // The first game that is tried is given up early, so that trying it costs little.
    constexpr std::int64_t hopeless = 64;
    if (!object || object->end > end || (dialect_.game == Game::gothic1 && misfit_lead_ > hopeless)) {
        return false;
    }
    const std::size_t start = offset_;
    builder_.open(start, object->head);
    offset_ = object->content;
    const auto mark = builder_.mark();
    numbers_[builder_.depth()].clear();
    numbers_[builder_.depth() + 1].clear();
    if (!read_content(*object) || offset_ != object->end) {
        builder_.roll_back(mark);
        numbers_[builder_.depth()].clear();
        builder_.add_oddity(ReadFault::Kind::opaque_object, bytes_.substr(start, object->end - start));
        offset_ = object->content;
        read_rest(object->end);
    }
    builder_.close();
    return true;
}

bool BinaryReader::is_named_material(std::size_t offset) const {
    const std::size_t name_end = bytes_.find('\0', offset);
    const auto object =
        name_end == std::string_view::npos ? std::nullopt : head_at(name_end + 1, bytes_.size());
    return object && object->head.chain == "zCMaterial";
}

Document BinaryReader::read() {
    const std::size_t end = bytes_.size();
    // A mesh's list of materials has a count, and a name before each.
    const auto first = head_at(offset_, end);
    if ((!first || first->end > end) && !is_named_material(offset_) &&
        is_named_material(offset_ + sizeof(std::int32_t))) {
        read_named("count", Type::integer, end);
    }
    while (offset_ < end) {
        if (is_named_material(offset_)) {
            read_named("name", Type::string, end);
        }
        if (!read_object(end)) {
            break;
        }
    }
    Document& document = builder_.document();
    if (document.objects.size() == 1 && (offset_ < end || document.stated_count != 0)) {
        const auto cut = head_at(offset_, end);
        builder_.fail(offset_, cut ? fmt::format("the file is cut short: expected {} bytes of {}, found {}",
                                                 cut->end - offset_,
                                                 in_quotes(first_of_chain(cut->head.chain)), end - offset_)
                                   : "the file is cut short or damaged: expected an object");
    }
    document.tail = bytes_.substr(offset_);
    if (!document.tail.empty()) {
        builder_.add_oddity(ReadFault::Kind::trailing_bytes, document.tail);
    }
    return builder_.finish(end);
}

std::uint64_t unread_size(const Document& document) {
    std::uint64_t size = 0;
    for (const ReadFault& fault : document.read_faults) {
        size += fault.length;
    }
    return size;
}

} // namespace

Document read_binary(const Source& source, const ParsedHeader& header, const Layouts& layouts) {
    // Nothing names the game. Gothic I goes first: Gothic II's nine more bytes of a packed VOB can
    // be mistaken for the start of a long name, but their zeros are never mistaken for one.
    Document gothic1 = BinaryReader(source, header, layouts, Game::gothic1).read();
    if (gothic1.read_faults.empty()) {
        return gothic1;
    }
    Document gothic2 = BinaryReader(source, header, layouts, Game::gothic2).read();
    return unread_size(gothic2) < unread_size(gothic1) ? std::move(gothic2) : std::move(gothic1);
}

} // namespace formats::zengin
