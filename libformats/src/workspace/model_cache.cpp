#include "workspace/model_cache.hpp"

#include <utility>

namespace formats {

std::any ModelCache::find_or_load(std::type_index type, const std::string& key,
                                  const std::function<Entry()>& load) {
    std::unique_lock lock(mutex_);
    if (const auto known = models_.find({type.name(), key}); known != models_.end()) {
        return known->second;
    }
    const std::uint64_t changes_before = changes_;
    lock.unlock(); // Loading asks for other models.
    Entry entry = load();
    lock.lock();
    if (changes_ != changes_before) {
        return entry.model; // It may be out of date already.
    }
    const auto [added, is_new] = models_.try_emplace({type.name(), key}, std::move(entry.model));
    if (is_new && entry.files) {
        for (const std::string& file : *entry.files) {
            readers_[file].insert(added->first);
        }
    } else if (is_new) {
        readers_of_any_.push_back(added->first);
    }
    return added->second;
}

void ModelCache::drop_readers_of(const std::string& file) {
    const std::scoped_lock lock(mutex_);
    ++changes_;
    for (const Key& key : std::exchange(readers_of_any_, {})) {
        models_.erase(key);
    }
    const std::string members = file + "/";
    for (auto read = readers_.lower_bound(file); read != readers_.end() && read->first.starts_with(file);
         ++read) {
        if (read->first == file || read->first.starts_with(members)) {
            for (const Key& key : std::exchange(read->second, {})) {
                models_.erase(key);
            }
        }
    }
}

} // namespace formats
