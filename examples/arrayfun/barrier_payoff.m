function payoff = barrier_payoff (price, option)
  % The discounted payoff of an up-and-out call, on one random path from PRICE.
  dt = option.years / option.steps;
  drift = (option.rate - option.volatility^2 / 2) * dt;
  spread = option.volatility * sqrt (dt);
  payoff = 0;
  for step = 1:option.steps
    price = price * exp (drift + spread * randn ());
    if price >= option.barrier
      return;
    end
  end
  payoff = max (price - option.strike, 0) * exp (-option.rate * option.years);
end
