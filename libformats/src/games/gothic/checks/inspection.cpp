#include "games/gothic/checks/inspection.hpp"

#include "base/report.hpp"

namespace formats::gothic {

std::string more_places(std::size_t times) {
    return times > 1 ? fmt::format(" (and in {})", counted(times - 1, "more place")) : "";
}

std::string some_of(std::vector<std::string> names, std::size_t total) {
    names.resize(std::min(names.size(), most_listed));
    for (std::string& name : names) {
        name = "'" + printable(name) + "'";
    }
    if (total > names.size()) {
        names.push_back(fmt::format("{} more", total - names.size()));
    }
    return listed(names, "and");
}

std::string WorldInspection::quoted(std::string_view bytes) const {
    return in_quotes(archive().decoded(bytes));
}

void WorldInspection::add(const Check& check, const Spot& spot, Fault fault) {
    const zengin::Object object = spot.object ? spot.object : archive().root();
    add(check, spot, spot.entry ? archive().place(spot.entry) : object.place(), std::move(fault));
}

void WorldInspection::add(const Check& check, const Spot& spot, Place place, Fault fault) {
    report_.add(check,
                {.place = std::move(place),
                 .message = std::move(fault.message),
                 .help = std::move(fault.help),
                 .record = spot.object ? world_.key_around(spot.object) : spot.record,
                 .field = archive().decoded(spot.entry.key)},
                fault.milder);
}

void WorldInspection::add_once(const Check& check, const Spot& spot, Fault fault) {
    const std::string key = fmt::format("{} {} {}", check.name, fault.milder.has_value(), fault.message);
    repeated_.try_emplace(key, Repeated{&check, spot, std::move(fault)}).first->second.times += 1;
}

void WorldInspection::add_unresolved(const Check& check, const Symbol& name, std::string_view scope,
                                     Fault fault) {
    const std::vector<Reference>& all = world_.names().references();
    const Site& first = all[name.references.front()].site;
    Finding finding{.place = archive().place(world_.entry_at(first)),
                    .message = std::move(fault.message),
                    .help = std::move(fault.help),
                    .record = first.record(),
                    .field = archive().decoded(first.field)};
    for (const std::uint32_t other : std::span(name.references).subspan(1)) {
        finding.related.push_back(all[other].site.place());
    }
    report_.add_once(check, fmt::format("{}\n{}\n{}", scope, name.kind, to_upper(name.name)),
                     std::move(finding), fault.milder);
}

void WorldInspection::finish() {
    for (auto& [key, repeated] : repeated_) {
        repeated.fault.message += more_places(repeated.times);
        add(*repeated.check, repeated.spot, std::move(repeated.fault));
    }
    repeated_.clear();
}

} // namespace formats::gothic
