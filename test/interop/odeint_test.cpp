#include <boost/numeric/odeint/integrate/integrate_adaptive.hpp>
#include <boost/numeric/odeint/integrate/integrate_const.hpp>
#include <boost/numeric/odeint/stepper/adams_bashforth_moulton.hpp>
#include <boost/numeric/odeint/stepper/bulirsch_stoer.hpp>
#include <boost/numeric/odeint/stepper/generation.hpp>
#include <boost/numeric/odeint/stepper/runge_kutta4.hpp>
#include <boost/numeric/odeint/stepper/symplectic_rkn_sb3a_mclachlan.hpp>
#include <cmath>
#include <complex>
#include <volley/interop/odeint.hpp>

#include "support/memory.hpp"
#include "support/support.hpp"

namespace volley::test {
namespace {

namespace odeint = boost::numeric::odeint;
using host_state = std::vector<double>;
using state = ode_state<double>;

/// The same system on either side.
struct driven_decay {
  template <class T>
  void operator()(const std::vector<T>& x, std::vector<T>& slopes, double time) const {
    std::ranges::transform(x, slopes.begin(), [&](T each) { return drive * time - each * each * each; });
  }
  template <class T>
  void operator()(const ode_state<T>& x, ode_state<T>& slopes, double time) const {
    vl::transform(x, slopes, drive * time - _1 * _1 * _1);
  }
  template <class State>
  void operator()(const State& x, State& slopes) const {
    (*this)(x, slopes, 0.0);
  }

  double drive = 1;
};

host_state initial_values() {
  host_state all(1000);
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = 2 * std::sin(static_cast<double>(i));
  return all;
}

template <class T>
void expect_near(const std::vector<T>& actual, const std::vector<T>& expected) {
  ASSERT_EQ(actual.size(), expected.size());
  for (std::size_t i = 0; i < actual.size(); ++i) ASSERT_LT(std::abs(actual[i] - expected[i]), 1e-10) << "at " << i;
}

/// `integrate(x)` gives its number of steps. The state is in a context of its own, to which the stepper must follow.
template <class Integrate>
void expect_as_on_the_host(const Integrate& integrate) {
  static const command_queue queue{context(default_device())};
  host_state expected = initial_values();
  state x(expected, queue);
  EXPECT_EQ(integrate(x), integrate(expected));
  expect_near(download(x), expected);
  EXPECT_OK(queue.finish());
}

template <class State>
auto controlled_dopri5() {
  return odeint::make_controlled<odeint::runge_kutta_dopri5<State>>(1e-8, 1e-8);
}

TEST(Odeint, AStateIsAVectorThatCopies) {
  ode_state<int> first{1, 2, 3};
  ode_state<int> second = first;
  ode_state<int> third;
  vl::fill(first, 7);
  third = second;
  cl_mem storage = second.native();
  second = first;
  EXPECT_EQ(second.native(), storage);
  EXPECT_SAME(download(second), std::vector{7, 7, 7});
  EXPECT_SAME(download(third), std::vector{1, 2, 3});
  vector<int> plain = std::move(second);
  EXPECT_SAME(download(ode_state<int>(plain)), std::vector{7, 7, 7});
  EXPECT_EQ(ode_state<int>(std::move(plain)).native(), storage);
}

TEST(Odeint, FixedSteppersAgreeWithTheHost) {
  const auto fixed = [](auto stepper, auto& x) {
    return odeint::integrate_const(stepper, driven_decay{}, x, 0.0, 0.5, 0.03125);
  };
  expect_as_on_the_host([&]<class State>(State& x) { return fixed(odeint::runge_kutta4<State>(), x); });
  expect_as_on_the_host([&]<class State>(State& x) { return fixed(odeint::adams_bashforth_moulton<2, State>(), x); });
  expect_as_on_the_host([]<class State>(State& x) {
    State momenta = x;
    odeint::symplectic_rkn_sb3a_mclachlan<State>().do_step(driven_decay{}, x, momenta, 0.0, 0.25);
    return 1;
  });
}

TEST(Odeint, AdaptiveSteppersTakeTheHostsSteps) {
  // The first step is too long, and is rejected.
  const auto adaptive = [](auto stepper, auto& x) {
    return odeint::integrate_adaptive(stepper, driven_decay{}, x, 0.0, 1.0, 0.25);
  };
  expect_as_on_the_host([&]<class State>(State& x) { return adaptive(controlled_dopri5<State>(), x); });
  expect_as_on_the_host([&]<class State>(State& x) { return adaptive(odeint::bulirsch_stoer<State>(), x); });
  expect_as_on_the_host([&]<class State>(State& x) {
    return adaptive(odeint::make_controlled<odeint::runge_kutta_fehlberg78<State>>(1e-8, 1e-8), x);
  });
}

TEST(Odeint, DenseOutputAgreesWithTheHost) {
  const auto observed = []<class State>(State x) {
    std::vector<State> seen;
    odeint::integrate_const(odeint::make_dense_output<odeint::runge_kutta_dopri5<State>>(1e-8, 1e-8), driven_decay{}, x,
                            0.0, 1.0, 0.125, [&](const State& now, double /*time*/) { seen.push_back(now); });
    return seen;
  };
  const std::vector<host_state> expected = observed(initial_values());
  const std::vector<state> actual = observed(state(initial_values()));
  ASSERT_EQ(actual.size(), 9U);
  for (std::size_t i = 0; i < actual.size(); ++i) expect_near(download(actual[i]), expected.at(i));
}

TEST(Odeint, TheErrorIsTheLargestOfAnyLaneOrComplexNumber) {
  const odeint::algebra_dispatcher<state>::algebra_type algebra;
  using pair = std::array<float2, 2>;
  EXPECT_EQ(algebra.norm_inf(ode_state<pair>{pair{{{1, 2}, {3, 4}}}, pair{{{5, 6}, {7, -8}}}}), 8.0F);
  EXPECT_DOUBLE_EQ(algebra.norm_inf(ode_state<std::complex<double>>{{4, 0}, {3, -4}}), 5.0);
  EXPECT_EQ(algebra.norm_inf(state()), 0.0);
}

TEST(Odeint, AComplexStateAgreesWithTheHost) {
  const auto stepped = []<class State>(State x) {
    double time = 0;
    double step = 0.001;
    EXPECT_EQ(controlled_dopri5<State>().try_step(driven_decay{}, x, time, step), odeint::success);
    return x;
  };
  const std::vector<std::complex<double>> start{{1, 0.5}, {-0.25, 1}};
  expect_near(download(stepped(ode_state<std::complex<double>>(start))), stepped(start));
}

TEST(Odeint, AStateOfArraysOfLanesAgreesWithTheHost) {
  using point = std::array<double2, 2>;
  const auto system = [](const ode_state<point>& x, ode_state<point>& slopes, double time) {
    vl::transform(x, slopes, [time](auto at) {
      const auto [a, b] = at;
      return make<point>(time - a * a * a, time - b * b * b);
    });
  };
  ode_state<point> x{point{{{0.5, 1}, {-1, 2}}}};
  host_state expected{0.5, 1, -1, 2};
  EXPECT_EQ(odeint::integrate_adaptive(controlled_dopri5<ode_state<point>>(), system, x, 0.0, 1.0, 0.25),
            odeint::integrate_adaptive(controlled_dopri5<host_state>(), driven_decay{}, expected, 0.0, 1.0, 0.25));
  const auto [a, b] = value_of(vl::read(x.begin()));
  expect_near({a.x, a.y, b.x, b.y}, expected);
}

TEST(Odeint, AFixedStepDoesNotWait) {
  const command_queue queue(default_queue().context());
  host_state expected = initial_values();
  state x(expected, queue);
  hold gate(queue);
  odeint::integrate_const(odeint::runge_kutta4<state>(), driven_decay{}, x, 0.0, 0.5, 0.125);
  const auto end = to_host(x);
  EXPECT_FALSE(end.ready());
  gate.release();
  odeint::integrate_const(odeint::runge_kutta4<host_state>(), driven_decay{}, expected, 0.0, 0.5, 0.125);
  expect_near(value_of(end), expected);
}

TEST(Odeint, AFixedStepCanBeRecorded) {
  constexpr driven_decay timeless{0};
  host_state expected = initial_values();
  odeint::integrate_const(odeint::runge_kutta4<host_state>(), timeless, expected, 0.0, 1.0, 0.125);

  state x(initial_values());
  odeint::runge_kutta4<state> stepper;
  stepper.adjust_size(x);
  EXPECT_OK(record([&] { stepper.do_step(timeless, x, 0.0, 0.125); }).repeat(4));
  const auto with_stepper = record([&] { odeint::runge_kutta4<state>().do_step(timeless, x, 0.0, 0.125); });
  EXPECT_OK(with_stepper.repeat(4));
  expect_near(download(x), expected);

  odeint::runge_kutta4<state> unsized;
  EXPECT_ERROR(record([&] { unsized.do_step(timeless, x, 0.0, 0.125); }), errc::invalid_argument, "resize it before");
  EXPECT_ERROR(record([&] { odeint::integrate_adaptive(controlled_dopri5<state>(), timeless, x, 0.0, 1.0, 0.25); }),
               errc::invalid_argument, "cannot be recorded");
  default_queue().finish();
}

TEST(Odeint, StatesOfDifferentSizesFail) {
  const state x(initial_values());
  state out(x.size() + 1);
  odeint::runge_kutta4<state>().do_step(driven_decay{}, x, 0.0, out, 0.125);
  EXPECT_ERROR(to_host(out), errc::invalid_argument, "have 1001, 1000");
  default_queue().finish();
}

TEST(Odeint, AShortageOfMemoryNeverGivesAWrongState) {
  const auto sweep = [](const auto& integrate) {
    host_state expected = initial_values();
    integrate(expected);
    constexpr std::size_t state_bytes = 8192;
    for (std::size_t spare = 0;; spare += state_bytes) {
      ASSERT_LT(spare, 16 * state_bytes);
      state x(initial_values());
      {
        const spare_memory limit(spare);
        integrate(x);
      }
      const result<host_state> end = to_host(x).get();
      default_queue().finish();
      if (end && spare != 0) return expect_near(*end, expected);
      EXPECT_ERROR(end, errc::out_of_memory);
    }
  };
  sweep([]<class State>(State& x) { odeint::runge_kutta4<State>().do_step(driven_decay{}, x, 0.0, 0.125); });
  sweep([]<class State>(State& x) {
    odeint::integrate_adaptive(controlled_dopri5<State>(), driven_decay{}, x, 0.0, 0.25, 0.25);
  });
}

}  // namespace
}  // namespace volley::test
