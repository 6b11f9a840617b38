#include "base/report.hpp"
#include "base/text/text.hpp"
#include "games/quake/checks.hpp"
#include "games/quake/keys.hpp"
#include "games/quake/move_types.hpp"

#include <fmt/format.h>

namespace formats::quake {
namespace {

constexpr Check unknown_movetype{
    .name = "unknown-movetype",
    .severity = Severity::error,
    .summary = "A Quake entity has a move type that the engine does not know.",
    .why = "The game stops on the next frame with 'bad movetype'. Type 11 stops the original engine but not "
           "QuakeSpasm, so it is a warning unless --engine says which is meant.",
    .wrong = "--- a.ent\n{ \"classname\" \"info_notnull\" \"movetype\" \"12\" }\n",
    .right = "--- a.ent\n{ \"classname\" \"info_notnull\" \"movetype\" \"10\" }\n",
};

constexpr Check misplaced_movetype{
    .name = "misplaced-movetype",
    .severity = Severity::error,
    .summary = "A Quake player, or another entity, has a move type that only the other may have.",
    .why = "MOVETYPE_WALK is for players alone, and STEP, PUSH and FLYMISSILE are for all but players. The "
           "game stops on the next frame with 'bad movetype'.",
    .wrong = "--- a.ent\n{ \"classname\" \"info_notnull\" \"movetype\" \"3\" }\n",
    .right = "--- a.ent\n{ \"classname\" \"info_notnull\" \"movetype\" \"4\" }\n",
};

constexpr Check solid_bsp_without_push{
    .name = "solid-bsp-without-push",
    .severity = Severity::error,
    .summary = "A Quake entity is SOLID_BSP but not MOVETYPE_PUSH.",
    .why = "The game stops as soon as anything moves near the entity, so a play test can miss it.",
    .wrong = "--- a.ent\n{ \"classname\" \"info_notnull\" \"model\" \"*1\" \"solid\" \"4\" \"movetype\" "
             "\"10\" }\n",
    .right =
        "--- a.ent\n{ \"classname\" \"info_notnull\" \"model\" \"*1\" \"solid\" \"4\" \"movetype\" \"7\" }\n",
};

constexpr Check solid_bsp_without_brush{
    .name = "solid-bsp-without-brush",
    .severity = Severity::error,
    .summary = "A Quake entity is SOLID_BSP but has no brush model.",
    .why = "Only brush models have hulls to collide with. The game stops as soon as anything moves near the "
           "entity, so a play test can miss it.",
    .wrong = "--- a.ent\n{ \"classname\" \"info_notnull\" \"solid\" \"4\" \"movetype\" \"7\" }\n",
    .right =
        "--- a.ent\n{ \"classname\" \"info_notnull\" \"model\" \"*1\" \"solid\" \"4\" \"movetype\" \"7\" }\n",
};

constexpr Check pusher_not_solid_bsp{
    .name = "pusher-not-solid-bsp",
    .severity = Severity::note,
    .summary = "A Quake entity is MOVETYPE_PUSH but not SOLID_BSP.",
    .why = "The engine allows it, and id's own teleport train does it. But a door or lift like that does not "
           "collide in the shape of its brushes.",
    .wrong =
        "--- a.ent\n{ \"classname\" \"info_notnull\" \"model\" \"*1\" \"solid\" \"2\" \"movetype\" \"7\" }\n",
    .right =
        "--- a.ent\n{ \"classname\" \"info_notnull\" \"model\" \"*1\" \"solid\" \"4\" \"movetype\" \"7\" }\n",
};

constexpr Check ignored_avelocity{
    .name = "ignored-avelocity",
    .severity = Severity::warning,
    .summary = "A Quake entity has an angular velocity that its move type does not apply.",
    .why = "NONE, WALK, STEP and PUSH never turn an entity, nor do FLY and NOCLIP turn a player. In a save, "
           "where game code leaves such values behind, the finding is a note.",
    .wrong = "--- a.ent\n{ \"classname\" \"info_notnull\" \"movetype\" \"0\" \"avelocity\" \"0 90 0\" }\n",
    .right = "--- a.ent\n{ \"classname\" \"info_notnull\" \"movetype\" \"8\" \"avelocity\" \"0 90 0\" }\n",
};

/// An entity's physics, as far as its file tells.
struct Physics {
    const CheckedEntity& entity;
    /// A spawn function runs after the keys are stored, and may change them. That of `info_notnull`
    /// does nothing, which is why map hacks use it.
    bool is_final = entity.level.is_save() || entity.value("classname") == "info_notnull";
    bool is_player = entity.level.is_save() && entity.level.slot(entity.record) == player_slot;
    std::optional<float> movetype = number("movetype");
    std::optional<float> solid = number("solid");

    /// None when the spawn function decides it, or a name stands in its place.
    [[nodiscard]] std::optional<float> number(std::string_view key) const {
        if (entity.find(key) == nullptr) {
            return is_final ? std::optional(0.0F) : std::nullopt;
        }
        const std::string_view text = trim(entity.value(key));
        return !text.empty() && is_letter(text.front()) ? std::nullopt : std::optional(read_number(text));
    }

    [[nodiscard]] std::string type_name() const { return constant_name("movetype", *movetype); }

    void report_fatal(const Check& check, std::string_view key, std::string_view state,
                      std::string_view engine_says, std::string help) const {
        const std::string message = fmt::format("{}, which stops the game with '{}'{}", state, engine_says,
                                                is_final ? "" : " unless its spawn function changes that");
        entity.report.add(check, entity.about(key, message, std::move(help)),
                          is_final ? std::nullopt : std::optional(Severity::warning));
    }
};

bool check_move_type(const Physics& physics, std::string_view engine) {
    const MoveType type = move_type(*physics.movetype);
    const std::string state = "movetype is " + physics.type_name();
    const std::string_view says = bad_move_type_message(physics.is_player);
    if (type == MoveType::unknown || (type == MoveType::gib && engine == original_engine)) {
        physics.report_fatal(unknown_movetype, "movetype", state, says, "use 0, or a type from 3 to 10");
        return false;
    }
    if (!is_allowed(type, physics.is_player)) {
        physics.report_fatal(
            misplaced_movetype, "movetype",
            state + (physics.is_player ? " on a player" : " on an entity that is not a player"), says,
            physics.is_player ? "a player walks with 3" : "a monster walks with 4, MOVETYPE_STEP");
        return false;
    }
    if (type == MoveType::gib && engine != quakespasm_engine) {
        physics.entity.report.add(unknown_movetype,
                                  physics.entity.about("movetype",
                                                       state + ", which stops the original engine",
                                                       "use 6, MOVETYPE_TOSS, or state --engine quakespasm"),
                                  Severity::warning);
    }
    return true;
}

void check_solid(const Physics& physics) {
    const CheckedEntity& entity = physics.entity;
    const bool is_pusher = move_type(*physics.movetype) == MoveType::push;
    const Range brushes = entity.level.entity(entity.record).brushes;
    const bool has_brushes = brushes.begin != brushes.end || is_brush_model(entity.value("model"));
    // A map hack may borrow a model by its number, and then the name does not say what it is.
    const bool borrows_model = !entity.level.is_save() && entity.find("modelindex") != nullptr;
    if (*physics.solid != solid_bsp) {
        if (is_pusher) {
            const std::string message = "MOVETYPE_PUSH with solid " + constant_name("solid", *physics.solid);
            entity.report.add(
                pusher_not_solid_bsp,
                entity.about("solid", message, "use solid 4 if it is meant to block and carry things"));
        }
    } else if (!is_pusher) {
        physics.report_fatal(solid_bsp_without_push, "solid",
                             "solid is SOLID_BSP and movetype is " + physics.type_name(),
                             not_a_pusher_message, "use movetype 7, or solid 2 for a box");
    } else if (!has_brushes && !borrows_model) {
        const std::string model = entity.level.text(entity.value("model"));
        physics.report_fatal(solid_bsp_without_brush, "solid",
                             "solid is SOLID_BSP with " +
                                 (model.empty() ? "no model" : "the model " + in_quotes(model)),
                             not_a_brush_message, "give it brushes, or use solid 2 for a box");
    }
}

void check_avelocity(const Physics& physics) {
    const CheckedEntity& entity = physics.entity;
    if (read_vector(entity.value("avelocity")) == Vector{} ||
        applies_avelocity(move_type(*physics.movetype), physics.is_player)) {
        return;
    }
    entity.report.add(ignored_avelocity,
                      entity.about("avelocity",
                                   fmt::format("{} does not apply avelocity{}", physics.type_name(),
                                               physics.is_player ? " to a player" : ""),
                                   "MOVETYPE_NOCLIP (8) turns an entity in place"),
                      entity.level.is_save() ? std::optional(Severity::note) : std::nullopt);
}

void check_physics(const CheckedLevel& checked) {
    for (const CheckedEntity& entity : checked.entities) {
        const Physics physics{entity};
        if (!physics.movetype || !check_move_type(physics, checked.engine)) {
            continue;
        }
        if (physics.solid) {
            check_solid(physics);
        }
        check_avelocity(physics);
    }
}

} // namespace

const CheckGroup<const CheckedLevel> physics_checks{{&unknown_movetype, &misplaced_movetype,
                                                     &solid_bsp_without_push, &solid_bsp_without_brush,
                                                     &pusher_not_solid_bsp, &ignored_avelocity},
                                                    check_physics};

} // namespace formats::quake
