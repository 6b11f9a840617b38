#include "workspace/records.hpp"

#include "base/near_names.hpp"
#include "base/text.hpp"

#include <fmt/format.h>

#include <unordered_map>

namespace formats {

bool matches_id(const Record& record, std::string_view pattern) {
    return record.key == pattern || glob_match(pattern, record.id) || glob_match(pattern, record.key);
}

std::vector<std::size_t> records_with_id(const std::vector<Record>& records, std::string_view pattern) {
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < records.size(); ++i) {
        if (matches_id(records[i], pattern)) {
            found.push_back(i);
        }
    }
    if (found.empty()) {
        NearNames ids;
        for (const Record& record : records) {
            ids.add(record.id);
        }
        const std::string hint = ids.suggestion(pattern);
        throw Error(fmt::format("unknown id {}{}{}", in_quotes(pattern), hint.empty() ? "" : ": ", hint));
    }
    return found;
}

void make_keys_unique(std::vector<Record>& records) {
    std::unordered_map<std::string, std::size_t> uses;
    uses.reserve(records.size());
    for (Record& record : records) {
        std::size_t& count = uses[record.key];
        if (++count == 1) {
            continue;
        }
        while (!uses.emplace(fmt::format("{} #{}", record.key, count), 1).second) {
            ++count;
        }
        record.key += fmt::format(" #{}", count);
    }
}

} // namespace formats
