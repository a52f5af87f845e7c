function [x, y, z] = lorenz_end (x, y, z, dt, steps)
  % Where a point of the Lorenz system is after STEPS of the classical Runge-Kutta method.
  u = [x; y; z];
  for step = 1:steps
    k1 = slope (u);
    k2 = slope (u + dt / 2 * k1);
    k3 = slope (u + dt / 2 * k2);
    k4 = slope (u + dt * k3);
    u = u + dt / 6 * (k1 + 2 * k2 + 2 * k3 + k4);
  end
  [x, y, z] = deal (u(1), u(2), u(3));
end

function du = slope (u)
  du = [10 * (u(2) - u(1))
        u(1) * (28 - u(3)) - u(2)
        u(1) * u(2) - 8 / 3 * u(3)];
end
