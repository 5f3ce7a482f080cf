#include "ip/fsm/value_order.h"

#include <algorithm>
#include <utility>

namespace isovp {
namespace {

/// They are used in turn. With more, fewer operations would wait for one, but the host's cache would miss
/// more.
constexpr unsigned spare_elements = 32;

}  // namespace

ValueOrderer::ValueOrderer(unsigned slots, unsigned element_words)
    : slots_(slots),
      element_words_(element_words),
      spare_(std::size_t{spare_elements} * element_words),
      homes_(slots + spare_elements) {}

// The compiler uses a slot again as soon as it is free, which would chain independent products. So all but a
// slot's last value go to spare elements.
std::uint32_t ValueOrderer::home_for_result(unsigned slot, std::uint32_t place) {
    Home& own = homes_[slot];
    homes_[own.kept_in].is_taken = false;
    for (unsigned tried = 0; tried < spare_elements && own.last_writer != place; ++tried) {
        turn_ = (turn_ + 1) % spare_elements;
        if (!std::exchange(homes_[slots_ + turn_].is_taken, true)) return own.kept_in = slots_ + turn_;
    }
    return own.kept_in = slot;
}

ValueOrder ValueOrderer::order(const std::vector<RunOperation>& run, Word* ram) {
    std::fill(homes_.begin() + slots_, homes_.end(), Home());
    for (const RunOperation& operation : run) {
        for (const unsigned slot : {operation.d, operation.a, operation.b}) homes_[slot] = {0, 0, 0, slot};
    }
    for (std::uint32_t place = 0; place < run.size(); ++place) homes_[run[place].d].last_writer = place;

    const auto words_of = [&](std::size_t home) {
        return home < slots_ ? ram + home * element_words_ : &spare_[(home - slots_) * element_words_];
    };
    std::vector<Placed> placed;
    placed.reserve(run.size());
    for (std::uint32_t place = 0; place < run.size(); ++place) {
        const FieldOperation operation = run[place].operation;
        const std::uint32_t a = homes_[run[place].a].kept_in;
        const std::uint32_t b = homes_[run[place].b].kept_in;
        const std::uint32_t result = home_for_result(run[place].d, place);

        const bool is_product = operation == FieldOperation::mul;
        Moment moment = std::max({homes_[a].readable, homes_[b].readable, homes_[result].writable});
        if (is_product != (moment % 2 != 0)) ++moment;
        const Moment after = is_product ? moment + 1 : moment;
        for (const std::uint32_t used : {a, b, result})
            homes_[used].writable = std::max(homes_[used].writable, after);
        homes_[result].readable = after;
        placed.push_back({moment, place, {words_of(result), words_of(a), words_of(b), operation}});
    }
    std::stable_sort(placed.begin(), placed.end(),
                     [](const Placed& one, const Placed& other) { return one.moment < other.moment; });
    return in_steps(placed);
}

ValueOrder ValueOrderer::in_steps(const std::vector<Placed>& ordered) {
    using Kind = ValueOrder::Step::Kind;
    const auto kind_of = [](const Placed& one) {
        return one.operands.operation == FieldOperation::mul ? Kind::products
               : has_argument(one.operands.operation)        ? Kind::with_argument
                                                             : Kind::row;
    };
    ValueOrder order;
    for (auto first = ordered.begin(); first != ordered.end();) {
        const Kind kind = kind_of(*first);
        auto count = static_cast<std::uint32_t>(std::find_if(first + 1, ordered.end(),
                                                             [&](const Placed& next) {
                                                                 return kind == Kind::with_argument ||
                                                                        kind_of(next) != kind ||
                                                                        next.moment != first->moment;
                                                             }) -
                                                first);
        // Five products go as three and two, and not as four and one.
        if (kind == Kind::products)
            count = divide_up(count, divide_up(count, ProductsTogether::most_products));
        order.steps.push_back({kind, count, first->place});
        first += count;
    }
    order.operands.reserve(ordered.size());
    for (const Placed& one : ordered) order.operands.push_back(one.operands);
    return order;
}

}  // namespace isovp
