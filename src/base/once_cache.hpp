#pragma once

#include "base/finding.hpp"

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

namespace tilec {

// Makes each key's value once, however many threads ask. A Failure is remembered like a value.
// Each caller gets its own copy of it, since callers add their own place to it.
template <class Value>
class OnceCache {
public:
    template <class Make>
    const Value& get(const std::string& key, Make&& make) {
        Entry& entry = entry_for(key);
        const std::scoped_lock lock{entry.mutex};
        if (!entry.value && !entry.failure) {
            try {
                entry.value.emplace(make());
            } catch (const Failure& failure) {
                entry.failure = failure;
            }
        }
        if (entry.failure) throw Failure{*entry.failure};
        return *entry.value;
    }

private:
    struct Entry {
        std::mutex mutex;
        std::optional<Value> value;
        std::optional<Failure> failure;
    };

    Entry& entry_for(const std::string& key) {
        const std::scoped_lock lock{mutex_};
        return entries_[key];
    }

    std::mutex mutex_;
    std::map<std::string, Entry> entries_;
};

}  // namespace tilec
