#include "base/text/utf8.hpp"
#include "games/gothic/checks/mod.hpp"
#include "games/gothic/references/item_stack.hpp"
#include "games/gothic/references/kinds.hpp"
#include "games/gothic/world.hpp"

// The one walk over the fields that `refers=` marks in the class table.
namespace formats::gothic {
namespace {

using zengin::Refers;

struct KindAndName {
    std::string_view kind;
    std::string_view name;
};

KindAndName named_by(Refers refers, std::string_view text) {
    const KindAndName file{symbol_kind::file, bare_name(text)};
    const KindAndName effect{symbol_kind::effect, text.substr(0, text.find('.'))};
    switch (refers) {
    case Refers::vob:
        return {symbol_kind::vob, text};
    case Refers::start_point:
        return {symbol_kind::start_point, text};
    case Refers::world:
        return {symbol_kind::world, file.name};
    case Refers::function:
        return {symbol_kind::function, trim(text)};
    case Refers::function_prefix:
        return {symbol_kind::function_prefix, trim(text)};
    case Refers::item:
    case Refers::item_list:
        return {symbol_kind::item, trim(text)};
    case Refers::npc:
        return {symbol_kind::npc, trim(text)};
    case Refers::constant:
        return {symbol_kind::constant, trim(text)};
    case Refers::sound:
        return text.find('.') == std::string_view::npos ? KindAndName{symbol_kind::sound, trim(text)} : file;
    case Refers::effect:
        return effect;
    case Refers::visual:
        return ends_with_any_case(text, ".pfx") ? effect : file;
    default:
        return file;
    }
}

class NameCollector {
public:
    NameCollector(const World& world, ReferenceIndex& index)
        : world_(world), archive_(world.archive()), index_(index), has_mesh_(world.has_mesh()) {}

    /// Goes by the slots, since few of them are text and a packed VOB stores its text as it is.
    void add_vob(const zengin::Object& vob) {
        const zengin::Document& document = archive_.document();
        std::size_t cursor = 0;
        for (std::uint32_t i = vob.slot().first_slot, end = vob.slot().end_slot; i < end;) {
            const zengin::Slot& slot = document.slots[i];
            if (slot.type == zengin::Type::string && slot.size != 0) {
                add_field(vob, archive_.entry_at(i), cursor);
            }
            i = slot.type == zengin::Type::object ? document.objects[slot.size].end_slot : i + 1;
        }
    }

private:
    void add_field(const zengin::Object& vob, const zengin::Entry& entry, std::size_t& cursor) {
        const zengin::FieldLayout* field = vob.layout()->field(entry.key, false, cursor);
        const Refers refers = field == nullptr ? Refers::nothing : field->refers;
        // A level mesh is compiled into the world, and its file is not needed again.
        if (refers == Refers::nothing ||
            (refers == Refers::visual && has_mesh_ && vob.class_name() == "zCVobLevelCompo")) {
            return;
        }
        if (refers != Refers::item_list) {
            add_name(vob, entry, named_by(refers, entry.value.bytes));
            return;
        }
        for (const std::string_view part : split_words(entry.value.bytes, ",")) {
            if (const ItemStack stack(part); stack.is_well_formed()) {
                add_name(vob, entry, named_by(refers, stack.name));
            }
        }
    }

    void add_name(const zengin::Object& vob, const zengin::Entry& entry, const KindAndName& named) {
        const auto [kind, name] = named;
        if (name.empty()) {
            return;
        }
        const SymbolId symbol = index_.intern(kind, utf8_name(index_, world_, name));
        if (kind == symbol_kind::vob && index_.symbols()[symbol].references.empty()) {
            for (const std::uint32_t target : world_.named(name)) {
                index_.define(symbol, site_of(world_, world_.vobs()[target].object, "vobName"));
            }
        }
        const auto start = static_cast<std::uint32_t>(name.data() - entry.value.bytes.data());
        const auto length = static_cast<std::uint32_t>(name.size());
        index_.add({.site = {&world_, entry.offset + start, length, vob.number(), entry.key}, .to = symbol});
    }

    const World& world_;
    const zengin::ParsedArchive& archive_;
    ReferenceIndex& index_;
    bool has_mesh_;
};

} // namespace

std::string_view utf8_name(ReferenceIndex& index, const World& world, std::string_view bytes) {
    return is_ascii(bytes) ? bytes : index.keep(world.archive().decoded(bytes));
}

Site site_of(const World& world, const zengin::Object& object, std::string_view field) {
    const zengin::Entry entry = object.field(field);
    return {&world, entry.offset, static_cast<std::uint32_t>(entry.value.bytes.size()), object.number(),
            entry.key};
}

const ReferenceIndex& World::names() const {
    std::call_once(names_once_, [&] {
        NameCollector collector(*this, names_);
        for (const std::uint32_t number : archive_.document().definitions) {
            if (const zengin::Object object(archive_, number); object.is_vob()) {
                collector.add_vob(object);
            }
        }
    });
    return names_;
}

zengin::Entry World::entry_at(const Site& site) const {
    std::uint32_t slot = object_at(site).slot().first_slot;
    while (archive_.document().slots[slot].offset + archive_.entry_at(slot).value.bytes.size() <=
           site.offset) {
        ++slot;
    }
    return archive_.entry_at(slot);
}

Place World::place(const Site& site) const {
    return archive_.place(site.offset, site.length);
}

std::string World::record(const Site& site) const {
    const auto objects = static_cast<std::uint32_t>(archive_.document().objects.size());
    return site.owner < objects ? key_around(object_at(site)) : way_key(site.owner - objects);
}

} // namespace formats::gothic
