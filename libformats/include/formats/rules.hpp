#pragma once

#include <formats/finding.hpp>
#include <formats/options.hpp>
#include <formats/turret.hpp>
#include <formats/value.hpp>

#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace formats::cnc {

class LiveMod; // Not part of the API.

/// What `RulesType::get` can give.
template <class T>
concept RulesValue = std::same_as<T, int> || std::same_as<T, double> || std::same_as<T, bool> ||
                     std::same_as<T, std::string> || std::same_as<T, std::vector<int>> ||
                     std::same_as<T, std::vector<double>> || std::same_as<T, std::vector<std::string>>;

/// A building, a vehicle, a weapon or another type, or a section such as [General].
///
/// It is a cheap handle that stays valid through edits and saves, and keeps its rules alive. If an edit
/// leaves the game without the type, as with a weapon that nothing names any more, using it throws an Error.
///
/// Keys are spelt as the game spells them, and letter case matters. Keys of the type's art section count as
/// its own; write `art.Name` for one that the rules have too. All text is UTF-8.
class RulesType {
public:
    /// As the mod spells it: "GAPOWR".
    [[nodiscard]] const std::string& id() const { return id_; }
    /// "BuildingType", "WeaponType"...; "Section" for what `Rules::section` gives.
    [[nodiscard]] const std::string& kind() const { return kind_; }
    /// The header of its section or, if it has none, the line that names it.
    [[nodiscard]] Place place() const;
    /// The keys that some line gives it, those of the rules first and then those of the art.
    [[nodiscard]] std::vector<std::string> keys() const;

    /// The value that the game ends up with, after includes, expansions and inheritance, or else the game's
    /// default; none when there is neither. `50%` is 0.5. Any key can be read as a string, and a whole number
    /// as a double. Any other T that does not fit the key throws an Error.
    template <RulesValue T> [[nodiscard]] std::optional<T> get(std::string_view key) const {
        return read<T>(key);
    }
    /// The line that supplies the value, with the unsaved edits counted in; none when no line does.
    [[nodiscard]] std::optional<Place> where(std::string_view key) const;
    /// The models that the game loads for the turret and barrel of a building, vehicle or aircraft, and why.
    /// The names are empty for a type that has none.
    [[nodiscard]] TurretNames turret() const;

    /// Changes the line that supplies the value, in whichever file that is, and keeps its comment and its
    /// style, such as a `%`. With no such line, or one that other types inherit too, its own section gets
    /// one.
    ///
    /// The value is a bool, a number, text as it would stand in the file, or a std::vector of those. An empty
    /// list erases the key. Throws an Error, and changes nothing, for a value that does not fit the key, has
    /// a line break or a `;`, or has a character that the file's code page lacks.
    template <class T> void set(std::string_view key, const T& value) { set_value(key, to_value(value)); }
    /// Removes the key's lines, so that the default holds. Throws an Error for an inherited key.
    void erase(std::string_view key);

private:
    friend class Rules;
    RulesType(std::shared_ptr<LiveMod> mod, std::size_t record);

    template <class T> static Value to_value(const T& value) {
        if constexpr (std::same_as<T, bool>) {
            return {value};
        } else if constexpr (std::integral<T>) {
            return std::in_range<std::int64_t>(value) ? Value{static_cast<std::int64_t>(value)}
                                                      : Value{static_cast<double>(value)};
        } else if constexpr (std::floating_point<T>) {
            return {static_cast<double>(value)};
        } else if constexpr (std::convertible_to<const T&, std::string_view>) {
            return {std::string(value)};
        } else {
            Value::List items;
            items.reserve(value.size());
            for (const auto& item : value) {
                items.push_back(to_value(item));
            }
            return {std::move(items)};
        }
    }
    // Unconstrained, since compilers do not agree on the linker's name for a constrained template.
    template <class T> [[nodiscard]] std::optional<T> read(std::string_view key) const;
    void set_value(std::string_view key, const Value& value);
    [[nodiscard]] std::size_t record() const;

    std::shared_ptr<LiveMod> mod_;
    std::string kind_;
    std::string id_;
};

/// The rules of a Tiberian Sun or Red Alert 2 mod, as the game reads them. Edits stay in memory until `save`.
/// Copies and handles share one mod, and only one thread at a time may use it, even to read.
///
/// Most edits are gathered and made together, so a loop over all types is fast. The mod is read again after
/// an edit that may reach beyond its own key, such as one of art, of an inherited line or with a warning.
class Rules {
public:
    /// Opens a rules file with its includes, expansions and art. For a map or a game mode, the values are
    /// those with that file on top, and changes of rules keys go into that file. Throws an Error when a file
    /// cannot be read.
    static Rules open(const std::string& path, const Options& options = {});

    /// In the game's order.
    [[nodiscard]] std::vector<RulesType> buildings() const { return types("BuildingType"); }
    /// The ID may be in any letter case. None when the game would have no such building.
    [[nodiscard]] std::optional<RulesType> building(std::string_view id) const {
        return type("BuildingType", id);
    }
    /// The types of a kind, such as "VehicleType" or "WeaponType", in the game's order. "TechnoType" gives
    /// buildings, vehicles, infantry and aircraft. Throws an Error for an unknown kind.
    [[nodiscard]] std::vector<RulesType> types(std::string_view kind) const;
    /// One of those, by its ID in any letter case.
    [[nodiscard]] std::optional<RulesType> type(std::string_view kind, std::string_view id) const;
    /// A section that is no type and no list of types, such as "General". Letter case matters.
    [[nodiscard]] std::optional<RulesType> section(std::string_view name) const;

    /// What `modfile edit` would warn of, since the last call: a key that the game does not read, a name that
    /// nothing defines, art that another type shares. Each starts with its file and line.
    std::vector<std::string> take_warnings();
    /// The paths that `save` would write, sorted.
    [[nodiscard]] std::vector<std::string> changed_files() const;
    /// Writes every changed file, or none. Throws an Error, and keeps the edits, when one cannot be written,
    /// lies in an archive, or was changed by another program since it was read.
    void save();

private:
    explicit Rules(std::shared_ptr<LiveMod> mod) : mod_(std::move(mod)) {}

    std::shared_ptr<LiveMod> mod_;
};

} // namespace formats::cnc
