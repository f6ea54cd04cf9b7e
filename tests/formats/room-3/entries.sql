PRAGMA application_id = 1667330660;
PRAGMA user_version = 6;
BEGIN TRANSACTION;
CREATE TABLE bans (who TEXT PRIMARY KEY, note TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE careers (
            identity TEXT, game TEXT, tally BLOB NOT NULL, PRIMARY KEY (identity, game)
        ) WITHOUT ROWID;
INSERT INTO "careers" VALUES('key-of-Ada','poker',CAST('{"folds":2,"hands":2,"net":-10}' AS BLOB));
INSERT INTO "careers" VALUES('key-of-Bo','poker',CAST('{"hands":2,"net":10,"pots_won":1,"best_pot":20,"championships":1,"folds":1}' AS BLOB));
INSERT INTO "careers" VALUES('key-of-Cy','poker',CAST('{"hands":2,"net":10,"pots_won":1,"best_pot":20,"championships":1,"folds":1}' AS BLOB));
INSERT INTO "careers" VALUES('key-of-Di','poker',CAST('{"folds":1,"hands":2,"net":-10,"pots_won":1,"best_pot":10}' AS BLOB));
INSERT INTO "careers" VALUES('key-of-Ed','poker',CAST('{"folds":1,"hands":1}' AS BLOB));
CREATE TABLE graded_hands (
            person TEXT, ended INTEGER, table_id TEXT, round INTEGER, game_number INTEGER NOT NULL,
            lineage TEXT NOT NULL, cost INTEGER, counts INTEGER NOT NULL,
            PRIMARY KEY (person, ended, table_id, round)
        ) WITHOUT ROWID;
INSERT INTO "graded_hands" VALUES('key-of-Ada',1800014400,'uj8ap',1,1,'key-of-Ada',NULL,0);
INSERT INTO "graded_hands" VALUES('key-of-Ada',1800014400,'us3wg',1,1,'key-of-Ada',NULL,0);
INSERT INTO "graded_hands" VALUES('key-of-Bo',1800014400,'uj8ap',1,1,'key-of-Bo',NULL,0);
INSERT INTO "graded_hands" VALUES('key-of-Bo',1800014400,'us3wg',1,1,'key-of-Bo',NULL,0);
INSERT INTO "graded_hands" VALUES('key-of-Cy',1800014400,'cg69v',1,1,'key-of-Cy',NULL,0);
INSERT INTO "graded_hands" VALUES('key-of-Cy',1800014400,'us3wg',1,1,'key-of-Cy',NULL,0);
INSERT INTO "graded_hands" VALUES('key-of-Di',1800014400,'cg69v',1,1,'key-of-Di',NULL,0);
INSERT INTO "graded_hands" VALUES('key-of-Di',1800014400,'us3wg',1,1,'key-of-Di',NULL,0);
INSERT INTO "graded_hands" VALUES('key-of-Ed',1800014400,'us3wg',1,1,'key-of-Ed',NULL,0);
CREATE TABLE journal (
            table_id TEXT, n INTEGER, entry BLOB NOT NULL, PRIMARY KEY (table_id, n)
        ) WITHOUT ROWID;
INSERT INTO "journal" VALUES('us3wg',0,CAST('{"version":1,"settings":{"seats":6,"skill":"random","pace":"instant","advice":null,"fill":false,"seed":null,"format":"tournament","entrants":5,"variant":"holdem_nl","choices":["draw","stud5","stud7","stud7_hilo","holdem","holdem_nl"],"stakes":null,"starting_cash":1000,"buy_in":20,"currency":"EUR","money_stakes":null,"hours":3,"level_minutes":15,"levels":null,"payouts":null,"late_levels":0,"rebuy_levels":0,"add_on":0,"break_every":0,"ante":10,"min_bet":10,"medium_bet":25,"max_bet":50,"small_blind":null,"big_blind":null,"big_blind_ante":0,"straddle":false,"run_twice":false,"rise_every":0,"max_raises":3,"check_raise":true,"rebuys":false,"approve_rebuys":false,"stand_ins":true,"reveal_all":false,"show_skill":false,"turn_seconds":null,"bank_seconds":0},"round":1,"ms":40,"state":{"stage":"between","number":1,"variant":"holdem_nl","dealer":0,"cash":[1000,995,1005,0,1000,0],"rebuys":[0,0,0,0,0,0],"seated":[0,1,2,4],"computers":[],"bought":[0,1,2,3,4,5],"order":[1,2,3,4,0],"peeker":null,"exposed":[],"hand":{"terms":{"variant":"holdem_nl","order":[1,2,3,4,0],"stacks":[1000,1000,1000,1000,1000,0],"antes":[0,0,0,0,0,0],"blinds":[0,5,10,0,0,0],"bring_in":0,"sizes":[10],"max_raises":null,"check_raise":true,"debt":false,"dead_antes":false,"lenient":false,"reserved":true,"full_blind":true,"half_bet_reopens":true,"stakes":{"sizes":[10],"small_blind":5,"big_blind":10},"button":0},"stacks":[1000,995,1005,1000,1000,0],"bets":[0,0,0,0,0,0],"staked":[0,5,5,0,0,0],"live":[2],"queue":[],"street":0,"bet":0,"wagers":1,"sizes":[10],"full_raise":10,"checked":{},"bring_in_due":false,"leader":3,"moves":[[0,1,"blind",5],[0,2,"blind",10],[0,3,"fold",0],[0,4,"fold",0],[0,0,"fold",0],[0,1,"fold",0]],"news":[],"phase":"done","cards":[["7c","7h"],["6c","Qs"],["2d","2s"],["8c","6h"],["7s","4c"],[]],"board":[],"discards":{},"drawn":{},"first_cards":{},"runs":1,"common":0,"reruns":[],"revealed":{},"shown":[],"mucked":[],"dead":[],"shares":[{"seat":2,"amount":10,"pot":0,"half":"whole","run":0}],"suspense":false,"chances":{}},"deck":["7c","7h","Jh","3d","Kc","6d","Qh","5s","6c","Qs","Tc","9h","Qd","Jc","8h","Td","2d","2s","8d","Ts","4s","8s","5h","3s","8c","6h","Ad","9d","3h","7d","Ah","4h","7s","4c","3c","Jd","5c","4d","Js","Kd","9s","2c","As","Ks","2h","Th","5d","Qc","Kh","Ac","9c","6s"],"champion":null,"walkover":false,"positions":{"order":[1,2,3,4,0],"button":0,"small":1,"big":2,"missed":[]},"wishes":{},"orbit":4,"amended":null,"added":{"0":0,"1":0,"2":0,"3":-1000,"4":0,"5":0},"level":[5,10,0],"tournament":{"night":"us3wg-1","table":1,"level":1,"buy_in":20},"paced":true,"due_ms":null,"first_release":false,"tda_rules":true}}' AS BLOB));
INSERT INTO "journal" VALUES('us3wg',1,CAST('[40,{"input":"deal","lineup":{"seated":[0,1,2,4],"computers":[],"sitting_out":[],"opener":0,"wishes":{},"watched":true,"stacks":{"0":1000,"1":995,"2":1005,"3":0,"4":1000,"5":0},"level":[5,10,0],"tournament":{"night":"us3wg-1","table":1,"level":1,"buy_in":20}}},[1,43,45,19,38,34,22,13,31,40,19,8,0,35,16,19,35,14,33,12,17,29,12,17,0,1,21,13,10,14,9,3,9,0,6,3,10,2,8,9,9,3,7,8,4,3,4,4,3,2,0],0]' AS BLOB));
INSERT INTO "journal" VALUES('us3wg',2,CAST('[40,{"input":"reseat","lineup":{"seated":[0,1,2,4],"computers":[],"sitting_out":[],"opener":0,"wishes":{},"watched":true}},[],0]' AS BLOB));
CREATE TABLE mistakes (
            id INTEGER PRIMARY KEY, person TEXT NOT NULL, ended INTEGER NOT NULL,
            table_id TEXT NOT NULL, round INTEGER NOT NULL, move INTEGER NOT NULL,
            kind TEXT NOT NULL, habit TEXT NOT NULL, cost INTEGER NOT NULL, grave INTEGER NOT NULL,
            tries INTEGER NOT NULL DEFAULT 0, streak INTEGER NOT NULL DEFAULT 0,
            tried INTEGER NOT NULL DEFAULT 0, UNIQUE (person, ended, table_id, round, move)
        );
CREATE TABLE nights (id TEXT PRIMARY KEY, record BLOB NOT NULL);
INSERT INTO "nights" VALUES('uj8ap-1',CAST('{"type":"cash","version":2,"title":"No-limit hold''em","first_stack":1000,"buy_in":2000,"currency":"EUR","shows_money":false,"accounts":{"key-of-Ada":{"who":{"name":"Ada","kind":"person","key":"key-of-Ada","face":"frog"},"net":-10,"seat":0,"stack":990,"played":true,"hands":1},"key-of-Bo":{"who":{"name":"Bo","kind":"person","key":"key-of-Bo","face":"cat"},"net":10,"seat":1,"stack":1010,"played":true,"hands":1}},"corrections":[],"annals":{"hands":1,"luck":{},"biggest_pot":{"name":"Bo","hand":1,"pot":20,"holding":"","winner":"","winning":"","chance":null,"pots":[]},"worst_beat":null,"beat_rank":0,"points":[[0,{"key-of-Bo":0,"key-of-Ada":0}],[1,{"key-of-Ada":-10,"key-of-Bo":10}]],"stride":1},"last_hand":true,"over":true}' AS BLOB));
INSERT INTO "nights" VALUES('cg69v-1',CAST('{"type":"cash","version":2,"title":"No-limit hold''em","first_stack":1000,"buy_in":1300,"currency":"EUR","shows_money":false,"accounts":{"key-of-Cy":{"who":{"name":"Cy","kind":"person","key":"key-of-Cy","face":"owl"},"net":10,"seat":0,"stack":1010,"played":true,"hands":1},"key-of-Di":{"who":{"name":"Di","kind":"person","key":"key-of-Di","face":"rabbit"},"net":-10,"seat":1,"stack":990,"played":true,"hands":1}},"corrections":[],"annals":{"hands":1,"luck":{},"biggest_pot":{"name":"Cy","hand":1,"pot":20,"holding":"","winner":"","winning":"","chance":null,"pots":[]},"worst_beat":null,"beat_rank":0,"points":[[0,{"key-of-Cy":0,"key-of-Di":0}],[1,{"key-of-Cy":10,"key-of-Di":-10}]],"stride":1},"last_hand":true,"over":true}' AS BLOB));
INSERT INTO "nights" VALUES('us3wg-1',CAST('{"type":"tournament","version":2,"title":"No-limit hold''em tournament","settings":{"seats":6,"skill":"random","pace":"instant","advice":null,"fill":false,"seed":null,"format":"tournament","entrants":5,"variant":"holdem_nl","choices":["draw","stud5","stud7","stud7_hilo","holdem","holdem_nl"],"stakes":null,"starting_cash":1000,"buy_in":20,"currency":"EUR","money_stakes":null,"hours":3,"level_minutes":15,"levels":null,"payouts":null,"late_levels":0,"rebuy_levels":0,"add_on":0,"break_every":0,"ante":10,"min_bet":10,"medium_bet":25,"max_bet":50,"small_blind":null,"big_blind":null,"big_blind_ante":0,"straddle":false,"run_twice":false,"rise_every":0,"max_raises":3,"check_raise":true,"rebuys":false,"approve_rebuys":false,"stand_ins":true,"reveal_all":false,"show_skill":false,"turn_seconds":null,"bank_seconds":0},"host":"key-of-Ada","ids":["us3wg"],"players":{"entrants":[{"who":{"name":"Ada","kind":"person","key":"key-of-Ada","face":"frog"},"chips":1000},{"who":{"name":"Bo","kind":"person","key":"key-of-Bo","face":"cat"},"chips":995},{"who":{"name":"Cy","kind":"person","key":"key-of-Cy","face":"owl"},"chips":0,"out":[-1,0],"cancelled_by":"Ada","cancelled":true},{"who":{"name":"Di","kind":"person","key":"key-of-Di","face":"rabbit"},"chips":1005,"absent":true,"cancelled_by":"Ada"},{"who":{"name":"Ed","kind":"person","key":"key-of-Ed","face":"penguin"},"chips":1000,"absent":true,"removed":true}],"split":null,"to_the_cent":true},"seating":{"seats":6,"tables":{"0":{"players":{"0":0,"1":1,"2":3,"4":4},"big":4}},"opened":1,"seed":1927625863378822},"schedule":{"level":0,"began_ms":0,"resting":false,"hands":{"0":1}},"annals":{"hands":1,"luck":{},"biggest_pot":{"name":"Di","hand":1,"pot":10,"holding":"","winner":"","winning":"","chance":null,"pots":[]},"worst_beat":null,"beat_rank":0,"points":[[0,{"0":1000,"1":1000,"2":1000,"3":1000,"4":1000}],[1,{"0":1000,"1":995,"2":1000,"3":1005,"4":1000}]],"stride":1},"began":5,"now_ms":40,"in_play":{"0":2},"moment":1,"hand_for_hand":false,"untold":[],"reprieved":{},"split_asked_by":"","split_due_ms":null,"structure":[],"paused_by":null,"last_hand":false,"over":false,"news":[]}' AS BLOB));
CREATE TABLE past (
            night TEXT PRIMARY KEY, ended INTEGER NOT NULL, title TEXT NOT NULL,
            players INTEGER NOT NULL, winner TEXT NOT NULL
        , person TEXT);
INSERT INTO "past" VALUES('uj8ap-1',1800014400,'No-limit hold''em',2,'Bo','key-of-Bo');
INSERT INTO "past" VALUES('cg69v-1',1800014400,'No-limit hold''em',2,'Cy','key-of-Cy');
CREATE TABLE people (id TEXT PRIMARY KEY, name TEXT NOT NULL, record BLOB NOT NULL);
INSERT INTO "people" VALUES('key-of-Ada','Ada',CAST('{"id":"key-of-Ada","name":"Ada","face":"frog","owner":true,"devices":{"key-of-Ada":{"lineage":{"id":"key-of-Ada"},"said":"Ada"}},"pin_offered":true}' AS BLOB));
INSERT INTO "people" VALUES('key-of-Bo','Bo',CAST('{"id":"key-of-Bo","name":"Bo","face":"cat","devices":{"key-of-Bo":{"lineage":{"id":"key-of-Bo"},"said":"Bo"}},"pin_offered":true}' AS BLOB));
INSERT INTO "people" VALUES('key-of-Cy','Cy',CAST('{"id":"key-of-Cy","name":"Cy","face":"owl","devices":{"key-of-Cy":{"lineage":{"id":"key-of-Cy"},"said":"Cy"}},"pin_offered":true}' AS BLOB));
INSERT INTO "people" VALUES('key-of-Di','Di',CAST('{"id":"key-of-Di","name":"Di","face":"rabbit","devices":{"key-of-Di":{"lineage":{"id":"key-of-Di"},"said":"Di"}},"pin_offered":true}' AS BLOB));
INSERT INTO "people" VALUES('key-of-Ed','Ed',CAST('{"id":"key-of-Ed","name":"Ed","face":"penguin","devices":{"key-of-Ed":{"lineage":{"id":"key-of-Ed"},"said":"Ed"}},"pin_offered":true}' AS BLOB));
CREATE TABLE placings (
            identity TEXT, night TEXT, name TEXT NOT NULL, net INTEGER NOT NULL,
            place INTEGER NOT NULL, ended INTEGER NOT NULL, PRIMARY KEY (identity, night)
        ) WITHOUT ROWID;
INSERT INTO "placings" VALUES('key-of-Ada','uj8ap-1','Ada',0,2,1800014400);
INSERT INTO "placings" VALUES('key-of-Bo','uj8ap-1','Bo',0,1,1800014400);
INSERT INTO "placings" VALUES('key-of-Cy','cg69v-1','Cy',0,1,1800014400);
INSERT INTO "placings" VALUES('key-of-Di','cg69v-1','Di',0,2,1800014400);
CREATE TABLE repayments (
            payer TEXT NOT NULL, payee TEXT NOT NULL, currency TEXT NOT NULL,
            money INTEGER NOT NULL, entered INTEGER NOT NULL, entered_by TEXT NOT NULL,
            undone_by TEXT, number INTEGER PRIMARY KEY
        );
INSERT INTO "repayments" VALUES('key-of-Ada','key-of-Cy','EUR',300,1800014400,'Ada',NULL,1);
INSERT INTO "repayments" VALUES('key-of-Ada','key-of-Bo','EUR',1699,1800014400,'Ada',NULL,2);
CREATE TABLE room_settings (name TEXT PRIMARY KEY, value BLOB NOT NULL) WITHOUT ROWID;
INSERT INTO "room_settings" VALUES('currency',CAST('EUR' AS BLOB));
INSERT INTO "room_settings" VALUES('house_games',CAST('[{"name":"","game":"poker","settings":{"seats":6,"skill":"random","pace":"instant","advice":null,"fill":false,"seed":null,"format":"tournament","entrants":5,"variant":"holdem_nl","choices":["draw","stud5","stud7","stud7_hilo","holdem","holdem_nl"],"stakes":null,"starting_cash":1000,"buy_in":20,"currency":"EUR","money_stakes":null,"hours":3,"level_minutes":15,"levels":null,"payouts":null,"late_levels":0,"rebuy_levels":0,"add_on":0,"break_every":0,"ante":10,"min_bet":10,"medium_bet":25,"max_bet":50,"small_blind":null,"big_blind":null,"big_blind_ante":0,"straddle":false,"run_twice":false,"rise_every":0,"max_raises":3,"check_raise":true,"rebuys":false,"approve_rebuys":false,"stand_ins":true,"reveal_all":false,"show_skill":false,"turn_seconds":null,"bank_seconds":0},"saved_by":""},{"name":"Game before","game":"poker","settings":{"seats":4,"skill":"random","pace":"instant","advice":null,"fill":false,"seed":null,"format":"cash","entrants":null,"variant":"holdem_nl","choices":["draw","stud5","stud7","stud7_hilo","holdem","holdem_nl"],"stakes":null,"starting_cash":1000,"buy_in":1300,"currency":"EUR","money_stakes":null,"hours":3,"level_minutes":15,"levels":null,"payouts":null,"late_levels":0,"rebuy_levels":0,"add_on":0,"break_every":0,"ante":10,"min_bet":10,"medium_bet":25,"max_bet":50,"small_blind":null,"big_blind":null,"big_blind_ante":0,"straddle":false,"run_twice":false,"rise_every":0,"max_raises":3,"check_raise":true,"rebuys":false,"approve_rebuys":false,"stand_ins":true,"reveal_all":false,"show_skill":false,"turn_seconds":null,"bank_seconds":0},"saved_by":""}]' AS BLOB));
INSERT INTO "room_settings" VALUES('last_of_each_game',CAST('[{"name":"","game":"hearts","settings":{"seats":4,"skill":"good","pace":"normal","advice":null,"fill":false,"seed":null,"turn_seconds":null,"target":50,"passing":true,"jack_of_diamonds":false},"saved_by":""},{"name":"","game":"poker","settings":{"seats":6,"skill":"random","pace":"instant","advice":null,"fill":false,"seed":null,"format":"tournament","entrants":5,"variant":"holdem_nl","choices":["draw","stud5","stud7","stud7_hilo","holdem","holdem_nl"],"stakes":null,"starting_cash":1000,"buy_in":20,"currency":"EUR","money_stakes":null,"hours":3,"level_minutes":15,"levels":null,"payouts":null,"late_levels":0,"rebuy_levels":0,"add_on":0,"break_every":0,"ante":10,"min_bet":10,"medium_bet":25,"max_bet":50,"small_blind":null,"big_blind":null,"big_blind_ante":0,"straddle":false,"run_twice":false,"rise_every":0,"max_raises":3,"check_raise":true,"rebuys":false,"approve_rebuys":false,"stand_ins":true,"reveal_all":false,"show_skill":false,"turn_seconds":null,"bank_seconds":0},"saved_by":""}]' AS BLOB));
INSERT INTO "room_settings" VALUES('tab_payments_EUR',CAST('[["key-of-Ada","key-of-Bo",1],["key-of-Di","key-of-Cy",1000],["key-of-Di","key-of-Bo",300]]' AS BLOB));
INSERT INTO "room_settings" VALUES('unread_results',CAST('{"key-of-Ada":["uj8ap-1",1800057600.02,true],"key-of-Bo":["uj8ap-1",1800057600.02,true],"uj8ap":["uj8ap-1",1800057600.02,false],"key-of-Cy":["cg69v-1",1800057600.02,true],"key-of-Di":["cg69v-1",1800057600.02,true],"cg69v":["cg69v-1",1800057600.02,false]}' AS BLOB));
CREATE TABLE rounds (
            table_id TEXT NOT NULL, round INTEGER NOT NULL, game TEXT NOT NULL,
            ended INTEGER NOT NULL, record BLOB NOT NULL, ran_s INTEGER NOT NULL DEFAULT 0, UNIQUE (table_id, round)
        );
INSERT INTO "rounds" VALUES('uj8ap',1,'poker',1800014400,CAST('{"round":1,"game_number":1,"ended":1800014400,"names":["Ada","Bo","",""],"keys":["key-of-Ada","key-of-Bo",null,null],"result":{"standings":[990,1010,0,0],"tallies":[{"folds":1,"hands":1,"net":-10},{"hands":1,"net":10,"pots_won":1,"best_pot":20},{},{}],"scores":[],"record":{"version":3,"number":1,"terms":{"variant":"holdem_nl","order":[1,0],"stacks":[1000,1000,0,0],"antes":[0,0,0,0],"blinds":[10,25,0,0],"bring_in":0,"sizes":[25],"max_raises":null,"check_raise":true,"debt":false,"dead_antes":false,"lenient":false,"reserved":true,"full_blind":true,"half_bet_reopens":true,"stakes":{"sizes":[25],"small_blind":10,"big_blind":25},"button":0},"dealt":[["Th","2c"],["6c","5s"],[],[]],"discards":{},"board":[],"moves":[[0,0,"blind",10],[0,1,"blind",25],[0,0,"fold",0]],"street":0,"finishing_stacks":[990,1010,0,0],"rerun":[],"revealed":{},"chances":{},"tournament":null}},"saw":{},"lineages":{}}' AS BLOB),0);
INSERT INTO "rounds" VALUES('cg69v',1,'poker',1800014400,CAST('{"round":1,"game_number":1,"ended":1800014400,"names":["Cy","Di","",""],"keys":["key-of-Cy","key-of-Di",null,null],"result":{"standings":[1010,990,0,0],"tallies":[{"hands":1,"net":10,"pots_won":1,"best_pot":20},{"folds":1,"hands":1,"net":-10},{},{}],"scores":[],"record":{"version":3,"number":1,"terms":{"variant":"holdem_nl","order":[0,1],"stacks":[1000,1000,0,0],"antes":[0,0,0,0],"blinds":[25,10,0,0],"bring_in":0,"sizes":[25],"max_raises":null,"check_raise":true,"debt":false,"dead_antes":false,"lenient":false,"reserved":true,"full_blind":true,"half_bet_reopens":true,"stakes":{"sizes":[25],"small_blind":10,"big_blind":25},"button":1},"dealt":[["7c","8s"],["Jd","3c"],[],[]],"discards":{},"board":[],"moves":[[0,1,"blind",10],[0,0,"blind",25],[0,1,"fold",0]],"street":0,"finishing_stacks":[1010,990,0,0],"rerun":[],"revealed":{},"chances":{},"tournament":null}},"saw":{},"lineages":{}}' AS BLOB),0);
INSERT INTO "rounds" VALUES('us3wg',1,'poker',1800014400,CAST('{"round":1,"game_number":1,"ended":1800014400,"names":["Ada","Bo","Di","Cy","Ed",""],"keys":["key-of-Ada","key-of-Bo","key-of-Di","key-of-Cy","key-of-Ed",null],"result":{"standings":[1000,995,1005,1000,1000,0],"tallies":[{"folds":1,"hands":1},{"folds":1,"hands":1},{"hands":1,"pots_won":1,"best_pot":10},{"folds":1,"hands":1},{"folds":1,"hands":1},{}],"scores":[],"record":{"version":3,"number":1,"terms":{"variant":"holdem_nl","order":[1,2,3,4,0],"stacks":[1000,1000,1000,1000,1000,0],"antes":[0,0,0,0,0,0],"blinds":[0,5,10,0,0,0],"bring_in":0,"sizes":[10],"max_raises":null,"check_raise":true,"debt":false,"dead_antes":false,"lenient":false,"reserved":true,"full_blind":true,"half_bet_reopens":true,"stakes":{"sizes":[10],"small_blind":5,"big_blind":10},"button":0},"dealt":[["7c","7h"],["6c","Qs"],["2d","2s"],["8c","6h"],["7s","4c"],[]],"discards":{},"board":[],"moves":[[0,1,"blind",5],[0,2,"blind",10],[0,3,"fold",0],[0,4,"fold",0],[0,0,"fold",0],[0,1,"fold",0]],"street":0,"finishing_stacks":[1000,995,1005,1000,1000,0],"rerun":[],"revealed":{},"chances":{},"tournament":{"night":"us3wg-1","table":1,"level":1,"buy_in":20}}},"saw":{},"lineages":{}}' AS BLOB),0);
CREATE TABLE running_time (seconds INTEGER NOT NULL);
INSERT INTO "running_time" VALUES(0);
CREATE TABLE scores (
            game TEXT NOT NULL, board TEXT NOT NULL, name TEXT NOT NULL, points INTEGER NOT NULL,
            time_ms INTEGER NOT NULL, ended INTEGER NOT NULL, origin TEXT NOT NULL
        , person TEXT);
CREATE TABLE tab_nights (night TEXT PRIMARY KEY, left_off_by TEXT);
INSERT INTO "tab_nights" VALUES('uj8ap-1',NULL);
INSERT INTO "tab_nights" VALUES('cg69v-1',NULL);
CREATE TABLE table_notes (
            table_id TEXT NOT NULL, text TEXT NOT NULL, restored INTEGER NOT NULL
        );
CREATE TABLE tables (id TEXT PRIMARY KEY, sheet BLOB NOT NULL);
INSERT INTO "tables" VALUES('us3wg',CAST('{"game":"poker","seats":[{"name":"Ada","kind":"person","key":"key-of-Ada","face":"frog"},{"name":"Bo","kind":"person","key":"key-of-Bo","face":"cat"},{"name":"Di","kind":"person","key":"key-of-Di","face":"rabbit","gone":true},null,{"name":"Ed","kind":"person","key":"key-of-Ed","face":"penguin","gone":true},null],"host":0,"address":"127.0.0.1","version":2,"barred":["key-of-Ed"],"clock_ms":40,"game_number":1,"dealt":[{"name":"Ada","key":"key-of-Ada"},{"name":"Bo","key":"key-of-Bo"},{"name":"Di","key":"key-of-Di","saw":["7c","3h"]},null,{"name":"Ed","key":"key-of-Ed"},null],"tallies":{"key-of-Ada":{"folds":1,"hands":1},"key-of-Bo":{"folds":1,"hands":1},"key-of-Di":{"hands":1,"pots_won":1,"best_pot":10},"key-of-Cy":{"folds":1,"hands":1},"key-of-Ed":{"folds":1,"hands":1}},"ranked":[0,1],"round":2,"seq":28,"attended_s":0.06000004799999999,"played_s":1800014400}' AS BLOB));
CREATE TABLE uncounted (night TEXT PRIMARY KEY);
CREATE TABLE winnings (
            account TEXT, currency TEXT, night TEXT, money INTEGER NOT NULL,
            played INTEGER NOT NULL, ranked INTEGER NOT NULL, PRIMARY KEY (account, currency, night)
        ) WITHOUT ROWID;
INSERT INTO "winnings" VALUES('key-of-Ada','EUR','uj8ap-1',-2000,1800014400,1);
INSERT INTO "winnings" VALUES('key-of-Bo','EUR','uj8ap-1',2000,1800014400,1);
INSERT INTO "winnings" VALUES('key-of-Cy','EUR','cg69v-1',1300,1800014400,1);
INSERT INTO "winnings" VALUES('key-of-Di','EUR','cg69v-1',-1300,1800014400,1);
CREATE INDEX ranking ON scores (game, board, points DESC, time_ms);
COMMIT;
