#include "verbs/validate/baseline.hpp"

#include "base/io/files.hpp"
#include "base/io/paths.hpp"
#include "base/json/reader.hpp"
#include "base/json/writer.hpp"
#include "base/text/text.hpp"

#include <algorithm>
#include <array>
#include <map>

namespace formats {
namespace {

constexpr std::array<std::string_view, 5> keys{"file", "check", "record", "field", "message"};
constexpr std::size_t file_part = 0;
constexpr std::size_t message_part = 4;
using Entry = std::array<std::string, keys.size()>;

std::vector<Entry> entries_of(const std::vector<Finding>& findings, const std::string& baseline) {
    std::map<std::string, std::string> relative;
    std::vector<Entry> entries;
    for (const Finding& finding : findings) {
        std::string& file = relative[finding.place.file];
        if (file.empty()) {
            file = relative_path(finding.place.file, std::string(folder_of(baseline)));
        }
        entries.push_back({file, finding.check, finding.record, finding.field, finding.message});
    }
    return entries;
}

std::vector<Entry> read_entries(const Source& baseline) {
    const JsonDocument document(baseline);
    document.root().check_version();
    std::vector<Entry> entries;
    for (const JsonValue& item : document.root().at("baseline").items()) {
        Entry& entry = entries.emplace_back();
        for (std::size_t part = 0; part < keys.size(); ++part) {
            const auto value = part < 2 ? std::optional(item.at(keys[part])) : item.find(keys[part]);
            entry[part] = value ? value->string() : "";
        }
    }
    return entries;
}

Entry comparable(Entry entry, bool with_message) {
    entry[file_part] = to_lower(entry[file_part]);
    if (!with_message) {
        entry[message_part].clear();
    }
    return entry;
}

} // namespace

void write_baseline(const std::string& path, const std::vector<Finding>& findings, Sink& out) {
    std::vector<Entry> entries = entries_of(findings, tidy_path(path));
    std::ranges::sort(entries);
    JsonWriter json(out);
    json.begin_document().key("baseline").begin_array();
    for (const Entry& entry : entries) {
        json.begin_object(JsonWriter::Layout::line);
        for (std::size_t part = 0; part < keys.size(); ++part) {
            if (!entry[part].empty()) {
                json.key(keys[part]).string(entry[part]);
            }
        }
        json.end_object();
    }
    json.end_array().end_object();
}

std::size_t remove_baselined(const Source& baseline, std::vector<Finding>& findings) {
    std::vector<Entry> known = read_entries(baseline);
    const std::vector<Entry> found = entries_of(findings, baseline.path);
    std::vector<bool> is_known(found.size());
    // The message only settles which finding is the new one when a field has several: it may hold
    // a line number, or be reworded by a later release.
    for (const bool with_message : {true, false}) {
        std::map<Entry, std::size_t> unused;
        for (const Entry& entry : known) {
            ++unused[comparable(entry, with_message)];
        }
        for (std::size_t i = 0; i < found.size(); ++i) {
            const auto match = is_known[i] ? unused.end() : unused.find(comparable(found[i], with_message));
            if (match != unused.end() && match->second > 0) {
                --match->second;
                is_known[i] = true;
            }
        }
        known.clear();
        for (const auto& [entry, count] : unused) {
            known.insert(known.end(), count, entry);
        }
    }
    return std::erase_if(
        findings, [&](const Finding& finding) -> bool { return is_known[&finding - findings.data()]; });
}

} // namespace formats
