#pragma once

#include <exception>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

namespace tilec {

// Makes each key's value once, however many threads ask. An exception is remembered like a value.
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
            } catch (...) {
                entry.failure = std::current_exception();
            }
        }
        if (entry.failure) std::rethrow_exception(entry.failure);
        return *entry.value;
    }

private:
    struct Entry {
        std::mutex mutex;
        std::optional<Value> value;
        std::exception_ptr failure;
    };

    Entry& entry_for(const std::string& key) {
        const std::scoped_lock lock{mutex_};
        return entries_[key];
    }

    std::mutex mutex_;
    std::map<std::string, Entry> entries_;
};

}  // namespace tilec
