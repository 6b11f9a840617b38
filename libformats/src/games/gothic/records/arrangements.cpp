#include "games/gothic/records/archive_records.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace formats::gothic {
namespace {

Arrangement wrong_count(std::int64_t stated, std::int64_t found) {
    return {Arrangement::Kind::fault,
            {fmt::format("counts {} too {}", std::abs(stated - found), stated < found ? "few" : "many")}};
}

/// A camera's two counts are for objects that look alike, so they hold as a sum.
void add_wrong_counts(const zengin::Object& object, const World& world, Arrangements& found) {
    std::map<std::string_view, std::pair<const zengin::FieldLayout*, std::int64_t>> sums;
    for (const zengin::FieldLayout* field : object.layout()->fields) {
        if (const zengin::Entry count = field->counted != nullptr && field->is_in(world.archive().dialect())
                                            ? object.field(field->name)
                                            : zengin::Entry{}) {
            sums.try_emplace(field->counted->name, field, 0).first->second.second += count.value.integer();
        }
    }
    for (const auto& [name, sum] : sums) {
        const auto [count, stated] = sum;
        const zengin::FieldLayout& counted = *count->counted;
        const auto is_counted = [&](const zengin::Entry& entry) {
            return entry.is_object() == (counted.type == zengin::Type::object) && counted.has_key(entry.key);
        };
        std::string scratch;
        const auto rows = counted.rows.empty()
                              ? std::ranges::count_if(object.entries(), is_counted)
                              : std::ssize(object.field(name).value.payload(scratch)) / counted.size;
        if (rows != stated && (counted.condition.empty() || !counted.rows.empty())) {
            const std::string key = world.key_around(object);
            found[{key.empty() ? whole_file : key, std::string(count->name)}] = wrong_count(stated, rows);
        }
    }
}

} // namespace

Arrangements ArchiveRecords::arrangements() const {
    Arrangements found;
    const zengin::ParsedArchive& archive = world_->archive();
    std::map<const zengin::ClassLayout*, bool> classes_with_counts;
    for (const std::uint32_t number : archive.document().definitions) {
        const zengin::Object object(archive, number);
        const auto [has_counts, is_new] = classes_with_counts.try_emplace(object.layout());
        if (is_new && object.layout() != nullptr) {
            has_counts->second = std::ranges::any_of(
                object.layout()->fields, [](const auto* field) { return field->counted != nullptr; });
        }
        if (has_counts->second) {
            add_wrong_counts(object, *world_, found);
        }
        if (!object.chain().starts_with("zCCSCamera")) {
            continue;
        }
        Arrangement& keyframes =
            found[{world_->key_around(object), "order"}] = {Arrangement::Kind::order, {}};
        for (const zengin::Entry& entry : object.entries()) {
            if (const zengin::Object inner = entry.object.resolved();
                inner && is_record_[node_of(inner)->number]) {
                keyframes.items.push_back(world_->key_around(inner));
            }
        }
    }
    for (const Miscount& miscount : world_->miscounts()) {
        found[{miscount.vob == none ? whole_file : records_[miscount.vob].key, "childs"}] =
            wrong_count(miscount.entry ? miscount.entry.value.integer() : 0, miscount.found);
    }
    // The engine only reserves room by this count, so one that is too high does no harm.
    if (const auto& numbering = tree().numbering;
        numbering && numbering->stated < numbering->defined && tree().header.version != 0) {
        found[{whole_file, "objects"}] = wrong_count(numbering->stated, numbering->defined);
    }
    return found;
}

std::string ArchiveRecords::encoding() const {
    return std::string(to_string(tree().header.encoding));
}

} // namespace formats::gothic
