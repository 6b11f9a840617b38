#include "games/cnc/turrets/checks.hpp"

namespace formats::cnc::turrets {

std::vector<const Type*> types_to_inspect(const Inspection& inspection, Kind kind) {
    std::vector<const Type*> types = inspection.mod.types(kind);
    std::erase_if(types, [&](const Type* type) {
        return inspection.is_overlay ? inspection.layers.front()->rules->find(type->id) == nullptr
                                     : inspection.mod.section(*type) == nullptr;
    });
    return types;
}

bool is_unknown_anim(const Inspection& inspection, std::string_view name) {
    const bool is_nothing = name.empty() || equal_any_case(name, "none") || equal_any_case(name, "<none>");
    return !is_nothing && inspection.mod.find_type(Kind::anim, name) == nullptr;
}

} // namespace formats::cnc::turrets
