#include "workspace/model_cache.hpp"

#include <algorithm>

namespace formats {

std::any ModelCache::find_or_load(std::type_index type, const std::string& key,
                                  const std::function<Entry()>& load) {
    std::unique_lock lock(mutex_);
    if (const auto known = entries_.find({type, key}); known != entries_.end()) {
        return known->second.model;
    }
    const std::uint64_t changes_before = changes_;
    lock.unlock(); // Loading asks for other models.
    Entry entry = load();
    lock.lock();
    if (changes_ != changes_before) {
        return entry.model; // It may be out of date already.
    }
    return entries_.try_emplace({type, key}, std::move(entry)).first->second.model;
}

void ModelCache::drop_readers_of(const std::string& file) {
    const std::string members = file + "/";
    const auto is_changed = [&](const std::string& read) {
        return read == file || read.starts_with(members);
    };
    const std::scoped_lock lock(mutex_);
    ++changes_;
    std::erase_if(entries_, [&](const auto& entry) {
        return !entry.second.files || std::ranges::any_of(*entry.second.files, is_changed);
    });
}

} // namespace formats
