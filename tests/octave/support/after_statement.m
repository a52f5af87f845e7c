function x = after_statement (x, statement, y)
  % X as STATEMENT leaves it, so that an assignment can stand in an expression. It may use Y.
  eval ([statement ";"]);
end
