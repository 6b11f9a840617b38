#include "base/text/byte_scan.hpp"
#include "codecs/zengin/packed_vob.hpp"
#include "codecs/zengin/read/archive.hpp"

#include <algorithm>

namespace formats::zengin {
namespace {

/// The slot after this one and all that is inside it.
std::uint32_t next_sibling(const Document& document, std::uint32_t slot) {
    const Slot& stored = document.slots[slot];
    return stored.type == Type::object ? document.objects[stored.size].end_slot : slot + 1;
}

Entry packed_entry(const Entry& data, const PackedField& field) {
    if (field.storage == PackedField::Storage::after) {
        return {field.key, {.type = field.type}, data.offset + 1};
    }
    const std::uint32_t width = data.value.form == Form::binary ? 1 : 2;
    return {field.key, unpack(data.value, field), data.offset + (field.offset * width)};
}

bool starts_chain(std::string_view chain, std::string_view name) {
    const bool ends_there =
        chain.size() == name.size() || (chain.size() > name.size() && chain[name.size()] == ':');
    return ends_there && same_bytes({chain.data(), name.size()}, name);
}

bool is_in_chain(std::string_view chain, std::string_view name) {
    for (std::size_t start = 0; start < chain.size();
         start = find_byte(chain, start, chain.size(), ':') + 1) {
        if (starts_chain(chain.substr(start), name)) {
            return true;
        }
    }
    return false;
}

bool has_packed_field(const StoredValue& data, const PackedField& field) {
    return !field.is_gothic2_only || game_of_packed(data) == Game::gothic2;
}

} // namespace

ObjectHead Object::head() const {
    if (number_ == 0) {
        return {no_name, no_name};
    }
    const Slot& own = archive_->document().slots[slot().first_slot - 1];
    return {archive_->key_of(own), chain(), slot().version, slot().index};
}

std::string_view Object::chain() const {
    return number_ == 0 ? std::string_view{}
                        : archive_->source().bytes.substr(slot().chain_offset, slot().chain_size);
}

bool Object::is_a(std::string_view name) const {
    const std::string_view own = chain();
    return is_in_chain(own, name) ||
           (layout() != nullptr && layout()->chain != own && is_in_chain(layout()->chain, name));
}

bool Object::has_own_layout() const {
    return layout() != nullptr && (layout()->is_section || starts_chain(chain(), layout()->name));
}

bool Object::is_opaque() const {
    const ObjectSlot& stored = slot();
    return stored.first_slot < stored.end_slot &&
           archive_->document().slots[stored.first_slot].type == Type::opaque && head().name != mesh_section;
}

Object Object::resolved() const {
    return slot().target == 0 ? Object{} : Object(*archive_, slot().target);
}

Place Object::place() const {
    if (number_ == 0) {
        return {.file = archive_ == nullptr ? std::string() : archive_->source().path};
    }
    const std::uint32_t offset = archive_->document().slots[slot().first_slot - 1].offset;
    const bool is_text = archive_->header().encoding == Encoding::ascii;
    return archive_->place(offset, is_text ? archive_->source().bytes.find(']', offset) + 1 - offset : 0);
}

Entry Object::stored_field(std::string_view key) const {
    const ObjectSlot& stored = slot();
    for (std::uint32_t i = stored.first_slot; i < stored.end_slot;
         i = next_sibling(archive_->document(), i)) {
        const Slot& candidate = archive_->document().slots[i];
        if (candidate.key_size == key.size() && candidate.type != Type::object &&
            same_bytes(archive_->key_of(candidate), key)) {
            return archive_->entry_at(i);
        }
    }
    return {};
}

Entry Object::field(std::string_view key) const {
    const PackedField* packed = slot().is_packed ? find_packed_field(key) : nullptr;
    if (packed == nullptr) {
        return stored_field(key);
    }
    if (packed->storage == PackedField::Storage::after) {
        if (const Entry stored = stored_field(key)) {
            return stored;
        }
    }
    const Entry data = archive_->entry_at(slot().first_slot + 1);
    return has_packed_field(data.value, *packed) ? packed_entry(data, *packed) : Entry{};
}

std::string_view Object::text(std::string_view key) const {
    const StoredValue value = field(key).value;
    return value.type == Type::string ? value.bytes : std::string_view{};
}

std::int32_t Object::integer(std::string_view key) const {
    return field(key).value.integer();
}

float Object::real(std::string_view key) const {
    return field(key).value.real();
}

Vec3 Object::vec3(std::string_view key) const {
    return field(key).value.vec3();
}

std::string_view Object::choice(std::string_view key) const {
    const FieldLayout* known = layout() == nullptr ? nullptr : layout()->field(key);
    const Entry entry = field(key);
    const auto value = static_cast<std::uint32_t>(entry.value.integer());
    return entry && known != nullptr && value < known->names.size() ? known->names[value]
                                                                    : std::string_view{};
}

bool Object::flag(std::string_view key, std::string_view bit) const {
    const FieldLayout* known = layout() == nullptr ? nullptr : layout()->field(key);
    if (known == nullptr) {
        return false;
    }
    const auto found = std::find(known->names.begin(), known->names.end(), bit);
    return found != known->names.end() && ((integer(key) >> (found - known->names.begin())) & 1) != 0;
}

bool Object::has_same_content(const Object& other) const {
    const std::uint32_t count = slot().end_slot - slot().first_slot;
    if (count != other.slot().end_slot - other.slot().first_slot || chain() != other.chain()) {
        return false;
    }
    const auto has_content = [](const Object& object) {
        return object.slot().first_slot != object.slot().end_slot;
    };
    for (std::uint32_t i = 0; i < count; ++i) {
        const Entry a = archive_->entry_at(slot().first_slot + i);
        const Entry b = other.archive_->entry_at(other.slot().first_slot + i);
        if (a.value.type != b.value.type || a.key != b.key || a.value.bytes != b.value.bytes) {
            return false;
        }
        if (!a.is_object()) {
            continue;
        }
        const auto refers_to_content = [&](const Object& inner) {
            return inner.kind() == ObjectKind::reference && has_content(inner.resolved());
        };
        if (a.object.resolved().chain() != b.object.resolved().chain() || refers_to_content(a.object) ||
            refers_to_content(b.object) ||
            a.object.slot().end_slot - slot().first_slot !=
                b.object.slot().end_slot - other.slot().first_slot) {
            return false;
        }
    }
    return true;
}

Object Object::object(std::string_view name) const {
    const ObjectSlot& stored = slot();
    for (std::uint32_t i = stored.first_slot; i < stored.end_slot;
         i = next_sibling(archive_->document(), i)) {
        const Slot& candidate = archive_->document().slots[i];
        if (candidate.type == Type::object && archive_->key_of(candidate) == name) {
            return Object(*archive_, candidate.size).resolved();
        }
    }
    return {};
}

void Object::append_stored(std::vector<Entry>& out, std::uint32_t first_slot) const {
    const std::uint32_t end = slot().end_slot;
    for (std::uint32_t i = first_slot; i < end; i = next_sibling(archive_->document(), i)) {
        out.emplace_back() = archive_->entry_at(i); // In place, which is much quicker than a copy.
    }
}

/// Returns the slot of the first entry that is not one of zCVob's.
std::uint32_t Object::append_unpacked(std::vector<Entry>& out) const {
    std::uint32_t next = slot().first_slot;
    out.push_back(archive_->entry_at(next++));
    const Entry data = archive_->entry_at(next++);
    for (const PackedField& field : packed_fields) {
        if (field.storage == PackedField::Storage::after && next < slot().end_slot) {
            const Entry stored = archive_->entry_at(next);
            if (stored.key == field.key && stored.value.type == field.type) {
                out.push_back(stored);
                next = next_sibling(archive_->document(), next);
                continue;
            }
        }
        if (has_packed_field(data.value, field)) {
            out.push_back(packed_entry(data, field));
        }
    }
    return next;
}

void Object::entries(std::vector<Entry>& out) const {
    out.clear();
    append_stored(out, slot().is_packed ? append_unpacked(out) : slot().first_slot);
}

std::vector<Entry> Object::entries() const {
    std::vector<Entry> all;
    entries(all);
    return all;
}

void Object::stored_entries(std::vector<Entry>& out) const {
    out.clear();
    append_stored(out, slot().first_slot);
}

} // namespace formats::zengin
