#include "codecs/zengin/tree/arrange.hpp"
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
void add_wrong_counts(const zengin::Node& node, const std::string& record, Arrangements& found) {
    std::map<std::string_view, std::pair<const zengin::FieldLayout*, std::int64_t>> sums;
    for (const zengin::Item& item : node.items) {
        if (item.field != nullptr && item.field->counted != nullptr) {
            sums.try_emplace(item.field->counted->name, item.field, 0).first->second.second +=
                item.value.integer();
        }
    }
    for (const auto& [name, sum] : sums) {
        const auto [count, stated] = sum;
        const auto is_counted = [counted = count->counted](const zengin::Item& item) {
            return item.is_object() == (counted->type == zengin::Type::object) && counted->has_key(item.key);
        };
        const std::int64_t rows =
            zengin::derived_count(node, *count).value_or(std::ranges::count_if(node.items, is_counted));
        if (rows != stated && (count->counted->condition.empty() || !count->counted->rows.empty())) {
            found[{record, std::string(count->name)}] = wrong_count(stated, rows);
        }
    }
}

} // namespace

Arrangements ArchiveRecords::arrangements() const {
    Arrangements found;
    std::vector<std::size_t> record_of(tree_.node_count(), no_record);
    for (std::size_t record = 0; record < records_.size(); ++record) {
        if (subjects_[record].role != RecordObject::Role::way) {
            record_of[subjects_[record].node] = record;
        }
    }
    for (const zengin::Node& node : tree_.nodes()) {
        const std::size_t record = record_of[node.number];
        add_wrong_counts(node, record != no_record ? records_[record].key : whole_file, found);
        if (record == no_record || !node.chain.starts_with("zCCSCamera")) {
            continue;
        }
        Arrangement& keyframes = found[{records_[record].key, "order"}] = {Arrangement::Kind::order, {}};
        for (const zengin::Item& item : node.items) {
            if (item.node != nullptr && record_of[item.node->number] != no_record) {
                keyframes.items.push_back(records_[record_of[item.node->number]].key);
            }
        }
    }
    for (const Miscount& miscount : world_->miscounts()) {
        found[{miscount.vob == none ? whole_file : records_[miscount.vob].key, "childs"}] =
            wrong_count(miscount.entry ? miscount.entry.value.integer() : 0, miscount.found);
    }
    // The engine only reserves room by this count, so one that is too high does no harm.
    if (const auto& numbering = tree_.numbering;
        numbering && numbering->stated < numbering->defined && tree_.header.version != 0) {
        found[{whole_file, "objects"}] = wrong_count(numbering->stated, numbering->defined);
    }
    return found;
}

std::string ArchiveRecords::encoding() const {
    return std::string(to_string(tree_.header.encoding));
}

} // namespace formats::gothic
