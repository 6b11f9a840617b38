#include "games/quake/references.hpp"

#include "games/quake/keys.hpp"

#include <unordered_map>

namespace formats::quake {
namespace {

class LevelIndexer {
public:
    explicit LevelIndexer(const Level& level) : level_(level), document_(level.document()) {}

    ReferenceIndex run() {
        for (std::uint32_t record = 0; record < level_.records().size(); ++record) {
            for (const Pair* pair : document_.effective_pairs(level_.entity(record))) {
                add_pair(record, *pair);
            }
        }
        return std::move(index_);
    }

private:
    SymbolId symbol(std::string_view name) {
        const auto [known, is_new] = symbols_.try_emplace(name);
        if (is_new) {
            known->second = index_.add_symbol("targetname", name);
        }
        return known->second;
    }

    void add_pair(std::uint32_t record, const Pair& pair) {
        const std::string_view value = document_.value(pair);
        const Site site{&level_, pair.value.offset, pair.value.length, record, document_.key(pair)};
        const KeyKind kind = value.empty() ? KeyKind::text : key_kind(site.field);
        if (kind == KeyKind::name) {
            index_.define(symbol(value), site);
        } else if (kind == KeyKind::target) {
            const std::string_view own = level_.value(record, "targetname");
            const SymbolId from = own.empty() ? no_symbol : symbol(own);
            index_.add({site, from, symbol(value)});
            // Any other class may fire by itself, when it is touched, shot or killed.
            if (!has_word("trigger_relay trigger_counter path_corner", level_.value(record, "classname"))) {
                index_.add_root(symbol(value));
            }
        } else if (site.field == "classname" && value == "event_lightning") {
            // This class of id's game finds its two electrodes by their `target`.
            index_.add_root(index_.define(symbol("lightning"), site));
        }
    }

    const Level& level_;
    const Document& document_;
    ReferenceIndex index_;
    std::unordered_map<std::string_view, SymbolId> symbols_;
};

} // namespace

ReferenceIndex index_level(const Level& level) {
    return LevelIndexer(level).run();
}

} // namespace formats::quake
