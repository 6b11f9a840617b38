#include "verbs/diff/matching.hpp"

#include "base/parallel.hpp"
#include "base/text/text.hpp"
#include "verbs/diff/nearest_pairs.hpp"
#include "workspace/records.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <unordered_map>

namespace formats {
namespace {

struct Group {
    std::vector<std::size_t> olds;
    std::vector<std::size_t> news;
};

/// A record's fields in short. Both are empty for one without a match key.
struct Digest {
    std::string content; ///< Its match key, and the fields that a move leaves alone.
    std::string places;  ///< The other fields.
};

/// One of the two versions while it is being paired.
struct Half {
    explicit Half(const RecordView& records) : view(records), partners(records.records().size(), no_record) {}

    const RecordView& view;
    std::vector<std::size_t> partners;
    std::vector<Digest> digests; ///< Of those that their keys did not pair.

    [[nodiscard]] const Record& record(std::size_t index) const { return view.records()[index]; }
};

struct UnpairedKeys {
    std::unordered_map<std::string_view, std::size_t> records;
    std::unordered_map<std::string_view, std::size_t> twins; ///< How many have each key, but for its number.

    explicit UnpairedKeys(const Half& half) {
        for (std::size_t i = 0; i < half.partners.size(); ++i) {
            if (half.partners[i] == no_record) {
                records.emplace(half.record(i).key, i);
                ++twins[unnumbered(half.record(i))];
            }
        }
    }

    static std::string_view unnumbered(const Record& record) {
        return std::string_view(record.key).substr(0, record.key.rfind(" #"));
    }

    /// Records that `make_keys_unique` told apart by number may have changed places.
    [[nodiscard]] bool has_twin(const Record& record) const {
        return !record.match_key.empty() && twins.at(unnumbered(record)) > 1;
    }
};

/// What records must share to be paired in one pass; empty for one that the pass leaves alone.
using Trait = std::function<std::string(const Half&, std::size_t)>;

class EmptyView final : public RecordView {
public:
    [[nodiscard]] const std::vector<Record>& records() const override { return none_; }
    [[nodiscard]] std::vector<Field> fields(std::size_t /*record*/) const override { return {}; }
    [[nodiscard]] std::optional<FieldType> field_type(std::size_t /*record*/,
                                                      std::string_view /*field*/) const override {
        return std::nullopt;
    }
    void apply(const Job& /*job*/, std::span<const Change> /*changes*/) const override {
        throw Error("an empty file has no records to change");
    }

private:
    std::vector<Record> none_;
};

/// Points, boxes and keyframes change when a record is moved.
bool may_hold_position(const Value& value) {
    const auto* items = value.as<Value::List>();
    return items != nullptr && !items->empty() &&
           (items->size() == 3 || items->size() == 6 || items->front().as<Value::List>() != nullptr);
}

std::string hash_in_any_order(std::vector<std::string> lines) {
    std::ranges::sort(lines);
    return std::to_string(std::hash<std::string>{}(join(lines, "\n")));
}

Digest digest_of(const RecordView& view, std::size_t index) {
    const Record& record = view.records()[index];
    if (record.match_key.empty()) {
        return {};
    }
    std::vector<std::string> content;
    std::vector<std::string> places;
    for (const Field& field : view.fields(index)) {
        (may_hold_position(field.value) ? places : content)
            .push_back(field.name + "=" + to_string(field.value));
    }
    return {record.match_key + "\n" + hash_in_any_order(std::move(content)),
            hash_in_any_order(std::move(places))};
}

std::string content(const Half& half, std::size_t index) {
    return half.digests[index].content;
}

std::string match_key(const Half& half, std::size_t index) {
    return half.record(index).match_key;
}

std::string kind_and_position(const Half& half, std::size_t index) {
    const Record& record = half.record(index);
    return record.position ? kind_of(record) + "\n" + to_string(number_list(*record.position)) : "";
}

std::string match_key_and_position(const Half& half, std::size_t index) {
    return half.record(index).position ? match_key(half, index) + "\n" + kind_and_position(half, index) : "";
}

std::string kind_and_id(const Half& half, std::size_t index) {
    const Record& record = half.record(index);
    return record.id.empty() || record.match_key.empty() ? "" : kind_of(record) + "\n" + record.id;
}

class Matcher {
public:
    Matcher(const RecordView& old_view, const RecordView& new_view) : old_(old_view), new_(new_view) {}

    Matching run() {
        pair_unchanged();
        pair_by_key();
        read_digests(old_);
        read_digests(new_);
        for (const Group& group : groups_by(std::bind_front(&Matcher::everything, this))) {
            pair_in_order(group);
        }
        // What is still at its exact place goes before a near one, though renamed or given another visual.
        for (const Trait& trait : {Trait(match_key_and_position), Trait(kind_and_position)}) {
            for (const Group& group : groups_by(trait)) {
                pair_in_order(group);
            }
        }
        for (const Group& group : groups_by(std::bind_front(&Matcher::content_and_parent, this))) {
            pair_by_place(group);
        }
        for (const Group& group : groups_by(content)) {
            pair_by_place(group);
            pair_in_order(group);
        }
        for (const Group& group : groups_by(match_key)) {
            pair_by_place(group);
            const Record& first = old_.record(group.olds.front());
            if (!first.id.empty() || !first.position) {
                pair_in_order(group);
            }
        }
        for (const Group& group : groups_by(kind_and_id)) {
            pair_in_order(group);
        }
        for (const Group& group : groups_by(std::bind_front(&Matcher::ends, this))) {
            pair_in_order(group);
        }
        return {std::move(old_.partners), std::move(new_.partners)};
    }

private:
    void pair(std::size_t old_index, std::size_t new_index) {
        old_.partners[old_index] = new_index;
        new_.partners[new_index] = old_index;
    }

    static void read_digests(Half& half) {
        half.digests.resize(half.partners.size());
        parallel_for(half.partners.size(), [&](std::size_t index) {
            if (half.partners[index] == no_record) {
                half.digests[index] = digest_of(half.view, index);
            }
        });
    }

    /// A copy of a parent has children just like the original's, and they may stand in the same place.
    [[nodiscard]] std::string content_and_parent(const Half& half, std::size_t index) const {
        const std::size_t parent = half.record(index).parent;
        if (content(half, index).empty() || parent == no_record) {
            return content(half, index);
        }
        const std::size_t partner = half.partners[parent];
        return content(half, index) + "\n" +
               (partner == no_record ? half.record(parent).match_key
                                     : std::to_string(&half == &old_ ? parent : partner));
    }

    /// Twins in one place, such as the NPCs that a save has yet to spawn, may differ in one other point.
    [[nodiscard]] std::string everything(const Half& half, std::size_t index) const {
        const std::string& places = half.digests[index].places;
        return places.empty() ? "" : content_and_parent(half, index) + "\n" + places;
    }

    /// As the old version numbers them.
    [[nodiscard]] std::string ends(const Half& half, std::size_t index) const {
        const auto numbers = &half == &old_ ? std::span<const std::size_t>{} : half.partners;
        return to_string(number_list(sorted_ends(half.view, index, numbers)));
    }

    /// Most records of two versions are unchanged, and in the same order.
    void pair_unchanged() {
        parallel_ranges(std::min(old_.partners.size(), new_.partners.size()),
                        [&](std::size_t first, std::size_t end) {
                            for (std::size_t i = first; i < end; ++i) {
                                if (old_.record(i).key == new_.record(i).key &&
                                    old_.record(i).parent == new_.record(i).parent &&
                                    old_.view.is_stored_alike(i, new_.view, i)) {
                                    pair(i, i);
                                }
                            }
                        });
    }

    void pair_by_key() {
        const UnpairedKeys old_keys(old_);
        const UnpairedKeys new_keys(new_);
        for (std::size_t i = 0; i < old_.partners.size(); ++i) {
            const Record& record = old_.record(i);
            const auto found =
                old_.partners[i] == no_record ? new_keys.records.find(record.key) : new_keys.records.end();
            if (found == new_keys.records.end() || !old_.view.ends(i).empty()) {
                continue;
            }
            const std::size_t parent = record.parent == no_record ? no_record : old_.partners[record.parent];
            if ((!old_keys.has_twin(record) && !new_keys.has_twin(record)) ||
                (parent == new_.record(found->second).parent &&
                 old_.view.is_stored_alike(i, new_.view, found->second))) {
                pair(i, found->second);
            }
        }
    }

    /// The unpaired records that share a trait, where both versions have some.
    [[nodiscard]] std::vector<Group> groups_by(const Trait& trait) const {
        std::map<std::string, Group> by_trait;
        for (std::size_t i = 0; i < old_.partners.size(); ++i) {
            if (old_.partners[i] == no_record) {
                by_trait[trait(old_, i)].olds.push_back(i);
            }
        }
        for (std::size_t i = 0; i < new_.partners.size() && !by_trait.empty(); ++i) {
            if (new_.partners[i] == no_record) {
                by_trait[trait(new_, i)].news.push_back(i);
            }
        }
        std::vector<Group> groups;
        for (auto& [shared, group] : by_trait) {
            if (!shared.empty() && !group.olds.empty() && !group.news.empty()) {
                groups.push_back(std::move(group));
            }
        }
        return groups;
    }

    static std::vector<Vec3> positions(const Half& half, const std::vector<std::size_t>& indices) {
        std::vector<Vec3> points;
        points.reserve(indices.size());
        for (const std::size_t index : indices) {
            points.push_back(half.record(index).position.value_or(Vec3{}));
        }
        return points;
    }

    void pair_by_place(const Group& group) {
        if (!old_.record(group.olds.front()).position) {
            return;
        }
        for (const auto& [a, b] :
             pairs_after_move(positions(old_, group.olds), positions(new_, group.news), nudge)) {
            pair(group.olds[a], group.news[b]);
        }
    }

    void pair_in_order(Group group) {
        std::erase_if(group.olds, [&](std::size_t index) { return old_.partners[index] != no_record; });
        std::erase_if(group.news, [&](std::size_t index) { return new_.partners[index] != no_record; });
        for (std::size_t i = 0; i < std::min(group.olds.size(), group.news.size()); ++i) {
            pair(group.olds[i], group.news[i]);
        }
    }

    Half old_;
    Half new_;
};

} // namespace

Matching match_records(const RecordView& old_view, const RecordView& new_view) {
    return Matcher(old_view, new_view).run();
}

std::vector<std::size_t> sorted_ends(const RecordView& view, std::size_t record,
                                     std::span<const std::size_t> numbers) {
    std::vector<std::size_t> ends;
    for (const LinkEnd& end : view.ends(record)) {
        ends.push_back(numbers.empty() ? end.record : numbers[end.record]);
    }
    std::ranges::sort(ends);
    return ends;
}

const RecordView& empty_view() {
    static const EmptyView view;
    return view;
}

} // namespace formats
