#include "verbs/diff/matching.hpp"

#include "base/geometry.hpp"
#include "base/text.hpp"
#include "verbs/diff/nearest_pairs.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <unordered_map>

namespace formats {
namespace {

// In the game's units: 5 m in Gothic, a room in Quake. Farther than this, an unnamed record that
// changed in other ways too is taken for another one.
constexpr double nudge = 500;

struct Group {
    std::vector<std::size_t> olds;
    std::vector<std::size_t> news;
};

/// What records must share to be paired in one pass; empty for one that the pass leaves alone.
using Trait = std::function<std::string(const RecordView&, std::size_t)>;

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

std::string likeness_and_content(const RecordView& view, std::size_t index) {
    const Record& record = view.records()[index];
    if (record.likeness.empty()) {
        return "";
    }
    std::vector<std::string> content;
    for (const Field& field : view.fields(index)) {
        if (!may_hold_position(field.value)) {
            content.push_back(field.name + "=" + to_string(field.value));
        }
    }
    std::ranges::sort(content);
    return record.likeness + "\n" + std::to_string(std::hash<std::string>{}(join(content, "\n")));
}

std::string likeness(const RecordView& view, std::size_t index) {
    return view.records()[index].likeness;
}

std::string kind_and_position(const RecordView& view, std::size_t index) {
    const Record& record = view.records()[index];
    return record.position ? kind_of(record) + "\n" + to_string(number_list(*record.position)) : "";
}

std::string kind_and_id(const RecordView& view, std::size_t index) {
    const Record& record = view.records()[index];
    return record.id.empty() || record.likeness.empty() ? "" : kind_of(record) + "\n" + record.id;
}

class Matcher {
public:
    Matcher(const RecordView& old_view, const RecordView& new_view)
        : old_(old_view), new_(new_view), matching_{std::vector(old_view.records().size(), no_record),
                                                    std::vector(new_view.records().size(), no_record)} {}

    Matching run() {
        pair_by_key();
        for (const Group& group : groups_by(likeness_and_content)) {
            if (!moved_together(group)) {
                pair_by_nearness(group);
            }
            pair_in_order(group);
        }
        for (const Group& group : groups_by(likeness)) {
            pair_by_nearness(group);
            const Record& first = old_.records()[group.olds.front()];
            if (!first.id.empty() || !first.position) {
                pair_in_order(group);
            }
        }
        // Renamed, or given another visual.
        for (const Trait& trait : {Trait(kind_and_position), Trait(kind_and_id)}) {
            for (const Group& group : groups_by(trait)) {
                pair_in_order(group);
            }
        }
        return std::move(matching_);
    }

private:
    void pair(std::size_t old_index, std::size_t new_index) {
        matching_.to_new[old_index] = new_index;
        matching_.to_old[new_index] = old_index;
    }

    /// Records that `make_keys_unique` told apart by number may have changed places.
    static bool is_numbered(const std::unordered_map<std::string_view, std::size_t>& keys,
                            const Record& record) {
        const std::size_t mark = record.key.rfind(" #");
        return !record.likeness.empty() &&
               (keys.contains(record.key + " #2") ||
                (mark != std::string::npos && keys.contains(record.key.substr(0, mark))));
    }

    void pair_by_key() {
        const auto old_keys = index_keys(old_);
        const auto new_keys = index_keys(new_);
        for (std::size_t i = 0; i < old_.records().size(); ++i) {
            const Record& record = old_.records()[i];
            const auto found = new_keys.find(record.key);
            if (found != new_keys.end() && !is_numbered(old_keys, record) && !is_numbered(new_keys, record)) {
                pair(i, found->second);
            }
        }
    }

    static std::unordered_map<std::string_view, std::size_t> index_keys(const RecordView& view) {
        std::unordered_map<std::string_view, std::size_t> keys;
        keys.reserve(view.records().size());
        for (std::size_t i = 0; i < view.records().size(); ++i) {
            keys.emplace(view.records()[i].key, i);
        }
        return keys;
    }

    /// The unpaired records that share a trait, where both versions have some.
    [[nodiscard]] std::vector<Group> groups_by(const Trait& trait) const {
        std::map<std::string, Group> by_trait;
        for (std::size_t i = 0; i < matching_.to_new.size(); ++i) {
            if (matching_.to_new[i] == no_record) {
                by_trait[trait(old_, i)].olds.push_back(i);
            }
        }
        for (std::size_t i = 0; i < matching_.to_old.size() && !by_trait.empty(); ++i) {
            if (matching_.to_old[i] == no_record) {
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

    static std::vector<Vec3> positions(const RecordView& view, const std::vector<std::size_t>& indices) {
        std::vector<Vec3> points;
        points.reserve(indices.size());
        for (const std::size_t index : indices) {
            points.push_back(view.records()[index].position.value_or(Vec3{}));
        }
        return points;
    }

    /// Nearness would shuffle a row of things that all moved one way.
    [[nodiscard]] bool moved_together(const Group& group) const {
        constexpr double rounding = 0.1;
        const std::vector<Vec3> from = positions(old_, group.olds);
        const std::vector<Vec3> to = positions(new_, group.news);
        const Vec3 offset = offset_between(from.front(), to.front());
        return std::ranges::equal(from, to, [&](const Vec3& a, const Vec3& b) {
            return distance_between(offset_between(a, b), offset) < rounding;
        });
    }

    void pair_by_nearness(const Group& group) {
        if (!old_.records()[group.olds.front()].position) {
            return;
        }
        for (const auto& [a, b] :
             nearest_pairs(positions(old_, group.olds), positions(new_, group.news), nudge)) {
            pair(group.olds[a], group.news[b]);
        }
    }

    void pair_in_order(Group group) {
        std::erase_if(group.olds, [&](std::size_t index) { return matching_.to_new[index] != no_record; });
        std::erase_if(group.news, [&](std::size_t index) { return matching_.to_old[index] != no_record; });
        for (std::size_t i = 0; i < std::min(group.olds.size(), group.news.size()); ++i) {
            pair(group.olds[i], group.news[i]);
        }
    }

    const RecordView& old_;
    const RecordView& new_;
    Matching matching_;
};

} // namespace

Matching match_records(const RecordView& old_view, const RecordView& new_view) {
    return Matcher(old_view, new_view).run();
}

const RecordView& empty_view() {
    static const EmptyView view;
    return view;
}

} // namespace formats
