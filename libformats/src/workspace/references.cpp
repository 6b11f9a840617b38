#include "workspace/references.hpp"

#include <array>

namespace formats {

Place Site::place() const {
    return file->place(*this);
}

std::string Site::record() const {
    return file->record(*this);
}

std::string_view to_string(ReferenceUse use) {
    constexpr std::array<std::string_view, 7> names{"names",   "registers",   "inherits", "creates",
                                                    "implies", "by-position", "unclear"};
    return names.at(static_cast<std::size_t>(use));
}

SymbolId ReferenceIndex::intern(std::string_view kind, std::string_view name) {
    const SymbolId known = find(kind, name);
    return known != no_symbol ? known : add_symbol(kind, name);
}

SymbolId ReferenceIndex::add_symbol(std::string_view kind, std::string_view name) {
    const auto symbol = static_cast<SymbolId>(symbols_.size());
    symbols_.push_back({.kind = kind, .name = name});
    by_kind_[kind].emplace(name, symbol);
    return symbol;
}

SymbolId ReferenceIndex::define(SymbolId symbol, const Site& site) {
    symbols_[symbol].definitions.push_back(site);
    return symbol;
}

void ReferenceIndex::add(const Reference& reference) {
    symbols_[reference.to].references.push_back(static_cast<std::uint32_t>(references_.size()));
    references_.push_back(reference);
}

const IndexedFile* ReferenceIndex::keep(std::shared_ptr<const IndexedFile> file) {
    return files_.emplace_back(std::move(file)).get();
}

SymbolId ReferenceIndex::find(std::string_view kind, std::string_view name) const {
    const auto names = by_kind_.find(kind);
    if (names == by_kind_.end()) {
        return no_symbol;
    }
    const auto found = names->second.find(name);
    return found != names->second.end() ? found->second : no_symbol;
}

std::string ReferenceIndex::name_of(SymbolId symbol) const {
    const Symbol& found = symbols_[symbol];
    if (!found.definitions.empty()) {
        return found.definitions.front().file->unicode(found.name);
    }
    return found.references.empty() ? std::string(found.name)
                                    : references_[found.references.front()].site.file->unicode(found.name);
}

std::vector<SymbolId> ReferenceIndex::unresolved() const {
    std::vector<SymbolId> found;
    for (SymbolId symbol = 0; symbol < symbols_.size(); ++symbol) {
        if (symbols_[symbol].definitions.empty() && !symbols_[symbol].references.empty()) {
            found.push_back(symbol);
        }
    }
    return found;
}

std::vector<SymbolId> ReferenceIndex::unused() const {
    std::vector<std::vector<SymbolId>> uses(symbols_.size());
    std::vector<SymbolId> waiting;
    for (const Reference& reference : references_) {
        if (reference.use != Reference::Use::registers) {
            (reference.from == no_symbol ? waiting : uses[reference.from]).push_back(reference.to);
        }
    }
    for (SymbolId symbol = 0; symbol < symbols_.size(); ++symbol) {
        if (symbols_[symbol].is_root) {
            waiting.push_back(symbol);
        }
    }
    std::vector<bool> is_reached(symbols_.size());
    while (!waiting.empty()) {
        const SymbolId symbol = waiting.back();
        waiting.pop_back();
        if (!is_reached[symbol]) {
            is_reached[symbol] = true;
            waiting.insert(waiting.end(), uses[symbol].begin(), uses[symbol].end());
        }
    }
    std::vector<SymbolId> found;
    for (SymbolId symbol = 0; symbol < symbols_.size(); ++symbol) {
        if (!is_reached[symbol] && !symbols_[symbol].definitions.empty()) {
            found.push_back(symbol);
        }
    }
    return found;
}

} // namespace formats
